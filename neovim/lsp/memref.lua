---@type vim.lsp.Config
return {
  cmd = { 'memref-lsp', 'serve', '--stdio' },
  filetypes = { 'mlir' },
  root_markers = { 'memref-lsp.toml', '.git' },
  capabilities = { experimental = { memrefPreview = true, memrefTools = true } },
  commands = {
    ['memref.showLowering'] = function(command)
      require('memref').lower(command.arguments[1] --[[@as memref.Choice]])
    end,
    ['memref.showRun'] = function(command)
      require('memref').run(command.arguments[1] --[[@as memref.Run]])
    end,
    ['memref.showTest'] = function()
      require('memref').test()
    end,
    ['memref.showPasses'] = function(command)
      require('memref').passes({ line = vim.tbl_get(command.arguments, 1, 'line') })
    end,
    ['memref.showDumpDiff'] = function(command)
      require('memref').dump_diff(vim.tbl_get(command.arguments, 1, 'line'))
    end,
  },
}
