local api = vim.api
local tools = require('memref.tools')

--- Runs a function in the server's interpreter. The server puts a fault on its line.
local M = {}

--- What to run. Without a symbol, it is the function at the cursor.
---@class memref.Run
---@field args? string[] each a literal, a shape or a .npy file
---@field block? integer[]
---@field grid? integer[]
---@field symbol? table the function that a code lens is for
---@field range? lsp.Range

local output = -1

---@param text string
local function show(text)
  if not api.nvim_buf_is_loaded(output) then
    output = api.nvim_create_buf(false, true)
    api.nvim_buf_set_name(output, 'memref://run')
    vim.bo[output].bufhidden = 'wipe'
    vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = output, desc = 'Close the output' })
  end
  vim.bo[output].modifiable = true
  api.nvim_buf_set_lines(output, 0, -1, false, vim.split(text, '\n', { trimempty = true }))
  vim.bo[output].modifiable = false
  if vim.fn.bufwinid(output) < 0 then
    api.nvim_open_win(output, false, { split = 'below', height = 10 })
  end
end

---@param request memref.Run
function M.run(request)
  local row = api.nvim_win_get_cursor(0)[1] - 1
  local at_cursor = { range = require('memref.server').lines(row, row) }
  tools.execute(api.nvim_get_current_buf(), 'memref.run', vim.tbl_extend('keep', request, at_cursor), function(result)
    show(result.text)
    vim.notify(result.fault and 'memref: the run stopped at a fault' or 'memref: the run has ended')
  end)
end

return M
