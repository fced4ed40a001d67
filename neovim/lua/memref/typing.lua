local M = {}

--- Returns the indentation of a line, counted from 1. Labels and closing braces stand with the op around them.
---@param row integer
---@return integer
function M.indent(row)
  local above = vim.fn.prevnonblank(row - 1)
  local code = vim.fn.getline(above):gsub('//.*', '')
  local indent = math.max(vim.fn.indent(above), 0)
  if code:match('{%s*$') or code:match('^%s*%^') then
    indent = indent + vim.fn.shiftwidth()
  end
  if vim.fn.getline(row):match('^%s*[}^]') then
    indent = indent - vim.fn.shiftwidth()
  end
  return math.max(indent, 0)
end

--- Deletes the rest of the word that a completion replaces, as Neovim replaces only what is before the cursor.
function M.finish_completion()
  local item = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp', 'completion_item')
  local rest = item and vim.tbl_get(item, 'data', 'rest')
  if type(rest) ~= 'string' or vim.v.event.reason ~= 'accept' then
    return
  end
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  if vim.startswith(vim.api.nvim_get_current_line():sub(column + 1), rest) then
    vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #rest, {})
  end
end

return M
