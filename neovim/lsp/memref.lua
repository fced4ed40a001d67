---@type vim.lsp.Config
return {
  cmd = { 'memref-lsp', 'serve', '--stdio' },
  filetypes = { 'mlir' },
  root_markers = { 'memref-lsp.toml', '.git' },
  capabilities = { experimental = { memrefPreview = true } },
  commands = {
    ['memref.showLowering'] = function(command)
      require('memref').lower(command.arguments[1] --[[@as memref.Choice]])
    end,
  },
}
