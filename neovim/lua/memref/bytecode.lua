local api = vim.api
local listing = require('memref.listing')
local server = require('memref.server')

local M = {}

---@param buffer integer
---@param text string
local function show(buffer, text)
  if api.nvim_buf_is_loaded(buffer) then
    vim.bo[buffer].modifiable = true
    api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(vim.trim(text), '\n'))
    vim.bo[buffer].modifiable = false
    vim.bo[buffer].modified = false
  end
end

---@param buffer integer
local function read(buffer)
  server.execute(buffer, 'memref.readBytecode', {}, function(result, failure)
    show(buffer, result and result.text or listing.comment('mlir', failure or ''))
  end)
end

--- Fills the buffer of a .mlirbc file with its text, once the server is there to read it.
---@param buffer integer
function M.open(buffer)
  local group = api.nvim_create_augroup('memref.bytecode.' .. buffer, {})
  -- The server attaches to no buffer with a 'buftype', so writing is refused here.
  api.nvim_create_autocmd('BufWriteCmd', {
    group = group,
    buffer = buffer,
    callback = function(event)
      if vim.endswith(event.match, '.mlirbc') then
        return vim.notify('memref: bytecode is read-only; write the text to a .mlir file', vim.log.levels.WARN)
      end
      vim.fn.writefile(api.nvim_buf_get_lines(buffer, 0, -1, false), event.match)
    end,
  })
  -- Setting the filetype may attach a running server at once. A second read would close a hover just opened.
  local has_asked = false
  api.nvim_create_autocmd('LspAttach', {
    group = group,
    buffer = buffer,
    callback = function()
      has_asked = true
      read(buffer)
    end,
  })
  vim.bo[buffer].swapfile = false
  show(buffer, listing.comment('mlir', 'waiting for memref-lsp to read the bytecode'))
  vim.bo[buffer].filetype = 'mlir'
  if not has_asked and vim.lsp.get_clients({ bufnr = buffer, name = 'memref' })[1] then
    read(buffer)
  end
end

return M
