local api = vim.api
local server = require('memref.server')

--- Two texts side by side, in a tab page of their own, with the server's hovers and warnings.
---@class memref.Diff
---@field before integer buffer
---@field after integer buffer
local Diff = {}
Diff.__index = Diff

---@param buffer integer
---@param text string
local function fill(buffer, text)
  vim.bo[buffer].modifiable = true
  api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(vim.trim(text), '\n'))
  vim.bo[buffer].modifiable = false
end

--- Makes the present window one side.
---@param source integer
---@param name string
---@return integer buffer
local function side(source, name)
  local buffer = api.nvim_get_current_buf()
  vim.bo.buftype, vim.bo.bufhidden, vim.bo.swapfile, vim.bo.buflisted = 'nofile', 'wipe', false, false
  api.nvim_buf_set_name(buffer, ('memref://%d/%s.mlir'):format(buffer, name))
  vim.bo.filetype = 'mlir'
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = source, name = 'memref' })) do
    vim.lsp.buf_attach_client(buffer, client.id)
  end
  vim.keymap.set('n', 'q', '<Cmd>tabclose<CR>', { buffer = buffer, desc = 'Close the diff' })
  vim.cmd.diffthis()
  return buffer
end

---@param source integer the buffer whose server serves the two
---@return memref.Diff
function Diff.open(source)
  vim.cmd.tabnew()
  local before = side(source, 'before')
  vim.cmd('rightbelow vnew')
  return setmetatable({ before = before, after = side(source, 'after') }, Diff)
end

---@return boolean
function Diff:is_open()
  return api.nvim_buf_is_loaded(self.before) and api.nvim_buf_is_loaded(self.after)
end

---@param before string
---@param after string
function Diff:show(before, after)
  fill(self.before, before)
  fill(self.after, after)
  api.nvim_buf_call(self.after, function()
    vim.cmd.diffupdate()
  end)
end

--- Shows a section of a dump beside the last one of the same op.
---@param source integer
---@param line integer counted from 0
function Diff.of_dump(source, line)
  server.execute(source, 'memref.dumpDiff', { line = line }, function(result, failure)
    if result then
      Diff.open(source):show(result.before, result.after)
    else
      vim.notify('memref: ' .. (failure or ''), vim.log.levels.WARN)
    end
  end)
end

return Diff
