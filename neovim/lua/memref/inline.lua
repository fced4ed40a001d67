local api = vim.api
local listing = require('memref.listing')
local server = require('memref.server')

local M = {}

local namespace = api.nvim_create_namespace('memref.inline')
api.nvim_set_hl(0, 'MemrefInline', { link = 'Comment', default = true })

--- An op that unrolls into more lines than this is cut short; the preview has them all.
local most_lines = 20

local groups = {} ---@type table<integer, integer> the autocommands of each buffer where it is on

--- Breaks texts between words, as virtual lines do not wrap.
---@param texts string[]
---@param width integer
---@return string[]
local function wrapped(texts, width)
  local lines = {} ---@type string[]
  for _, text in ipairs(texts) do
    local line = nil ---@type string?
    for word in vim.gsplit(text, ' ') do
      if line and #line + #word >= width then
        table.insert(lines, line)
        line = ' '
      end
      line = line and line .. ' ' .. word or word
    end
    table.insert(lines, line)
  end
  return lines
end

---@param buffer integer
---@param row integer
---@param texts string[]
local function draw(buffer, row, texts)
  api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  local line = api.nvim_buf_get_lines(buffer, row, row + 1, false)[1]
  if not line then
    return
  end
  if #texts > most_lines then
    texts = vim.list_extend(vim.list_slice(texts, 1, most_lines), { ('… and %d more'):format(#texts - most_lines) })
  end
  local margin = (' '):rep(vim.fn.strdisplaywidth(line:match('^%s*'))) .. '│ '
  local width = api.nvim_win_get_width(0) - vim.fn.getwininfo(vim.fn.win_getid())[1].textoff - #margin
  api.nvim_buf_set_extmark(buffer, namespace, row, 0, {
    virt_lines = vim.tbl_map(function(text)
      return { { margin .. text, 'MemrefInline' } }
    end, wrapped(texts, width)),
  })
end

---@param result memref.Result
---@return string[]
local function texts_of(result)
  return vim
    .iter(listing.annotated(result))
    :map(function(line)
      return line.text ~= '' and vim.trim(line.text) or nil
    end)
    :totable()
end

---@param buffer integer
---@param choice memref.Choice
function M.toggle(buffer, choice)
  if groups[buffer] then
    api.nvim_del_augroup_by_id(groups[buffer])
    api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    groups[buffer] = nil
    if vim.tbl_isempty(choice) then
      return
    end
  end
  local group, row = api.nvim_create_augroup('memref.inline.' .. buffer, {}), 0
  groups[buffer] = group
  local refresh = server.asker(buffer, function()
    if groups[buffer] == group and api.nvim_get_current_buf() == buffer then
      row = api.nvim_win_get_cursor(0)[1] - 1
      return vim.tbl_extend('force', choice, { range = server.lines(row, row) })
    end
  end, function(result, failure)
    if groups[buffer] == group and api.nvim_buf_is_loaded(buffer) then
      draw(buffer, row, result and texts_of(result) or { listing.comment(nil, failure or '') })
    end
  end)
  api.nvim_create_autocmd('CursorMoved', { group = group, buffer = buffer, callback = refresh })
  server.watch(buffer, group, refresh)
  refresh()
end

return M
