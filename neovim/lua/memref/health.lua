local M = {}

local function check_server()
  local command = vim.lsp.config.memref.cmd
  if type(command) ~= 'table' then
    return vim.health.info('the server is started by a function of yours')
  elseif vim.fn.executable(command[1]) == 0 then
    return vim.health.error(
      command[1] .. ' is not on PATH',
      'Run `go install .` in the checkout, or set `cmd`; see :help memref-setup'
    )
  end
  local version = vim.system({ command[1], '--version' }, { text = true }):wait(5000)
  if version.code == 0 then
    vim.health.ok(vim.trim(version.stdout))
  else
    vim.health.error(command[1] .. ' does not run: ' .. (version.stderr or ''))
  end
end

function M.check()
  vim.health.start('memref')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_server()
  local clients = #vim.lsp.get_clients({ name = 'memref' })
  if clients > 0 then
    vim.health.ok(('%d server(s) running'):format(clients))
  else
    vim.health.info("no server is running; call vim.lsp.enable('memref') and open a .mlir file")
  end
end

return M
