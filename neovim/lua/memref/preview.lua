local api = vim.api
local server = require('memref.server')

local M = {}

local highlights = api.nvim_create_namespace('memref.preview')
local anchors = api.nvim_create_namespace('memref.preview.range')
api.nvim_set_hl(0, 'MemrefLinked', { link = 'Visual', default = true })

--- The lowered code of one source buffer, in a split beside it.
---@class memref.Preview
---@field source integer
---@field output integer
---@field choice memref.Choice
---@field anchor? integer the extmark that keeps the choice's range in place as the source changes
---@field shown? memref.Result
---@field lines memref.Line[]
---@field refresh fun()
local Preview = {}
Preview.__index = Preview

local previews = {} ---@type table<integer, memref.Preview> by source buffer, and by output buffer

---@return memref.Choice?
function Preview:request()
  if not previews[self.output] then
    return nil
  elseif not self.anchor then
    return self.choice
  end
  local mark = api.nvim_buf_get_extmark_by_id(self.source, anchors, self.anchor, { details = true })
  return vim.tbl_extend('force', self.choice, { range = server.lines(mark[1], mark[3].end_row) })
end

---@param choice memref.Choice
function Preview:choose(choice)
  api.nvim_buf_clear_namespace(self.source, anchors, 0, -1)
  self.choice, self.shown, self.anchor = choice, nil, nil
  if choice.range then
    local stop = choice.range['end']
    local last = math.max(stop.line - (stop.character == 0 and 1 or 0), choice.range.start.line)
    self.anchor = api.nvim_buf_set_extmark(self.source, anchors, choice.range.start.line, 0, { end_row = last, end_right_gravity = true })
  end
  self.refresh()
end

---@param result? memref.Result
---@param status? string
function Preview:show(result, status)
  if not previews[self.output] then
    return
  elseif result and result.broken and self.shown and not self.shown.broken then
    status = 'the source has errors; this is its last good output'
  elseif result then
    self.shown, status = result, result.broken and 'the source has errors, so parts are missing' or nil
  end
  local shown, choice = self.shown, self.choice
  local title = vim.iter({ shown and shown.target or choice.target or 'lowering', choice.emit, choice.chip, choice.engine }):join(' ')
  vim.b[self.output].memref_title = title
  vim.b[self.output].memref_status = shown and status or ''
  self.lines = shown and server.annotated(shown) or { { text = server.comment(nil, status or '') } }

  vim.bo[self.output].modifiable = true
  api.nvim_buf_set_lines(self.output, 0, -1, false, vim.tbl_map(function(line)
    return line.text
  end, self.lines))
  vim.bo[self.output].modifiable = false
  self:link()
end

--- Highlights lines, counted from 0, and brings the first into view in a window that the user is not in.
---@param buffer integer
---@param rows integer[]
local function mark(buffer, rows)
  api.nvim_buf_clear_namespace(buffer, highlights, 0, -1)
  rows = vim.tbl_filter(function(row)
    return row < api.nvim_buf_line_count(buffer)
  end, rows)
  for _, row in ipairs(rows) do
    api.nvim_buf_set_extmark(buffer, highlights, row, 0, { line_hl_group = 'MemrefLinked' })
  end
  local window = vim.fn.bufwinid(buffer)
  if rows[1] and window > 0 and buffer ~= api.nvim_get_current_buf() then
    api.nvim_win_set_cursor(window, { rows[1] + 1, 0 })
  end
end

--- Highlights, on both sides, the lines that belong to the one under the cursor.
function Preview:link()
  local current, row = api.nvim_get_current_buf(), api.nvim_win_get_cursor(0)[1]
  local from = current == self.source and row - 1 or current == self.output and (self.lines[row] or {}).source
  local matching = {} ---@type integer[]
  for n, line in ipairs(self.lines) do
    if line.source == from and from then
      table.insert(matching, n - 1)
    end
  end
  mark(self.output, matching)
  mark(self.source, { matching[1] and from or nil })
end

---@param source integer
---@return memref.Preview
local function create(source)
  local output = api.nvim_create_buf(false, true)
  local self = setmetatable({ source = source, output = output, choice = {}, lines = {} }, Preview)
  self.refresh = server.asker(source, function()
    return self:request()
  end, function(result, failure)
    self:show(result, failure)
  end)
  previews[source], previews[output] = self, self
  api.nvim_buf_set_name(output, ('memref://%d/%s'):format(source, vim.fs.basename(api.nvim_buf_get_name(source))))
  vim.bo[output].bufhidden, vim.bo[output].filetype = 'wipe', 'memref-listing'
  vim.b[output].memref_title, vim.b[output].memref_status = '', ''
  local window = api.nvim_open_win(output, false, { split = 'right' })
  vim.wo[window][0].winbar = '%{b:memref_title}  %#WarningMsg#%<%{b:memref_status}'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = output, desc = 'Close the preview' })

  local group = api.nvim_create_augroup('memref.preview.' .. source, {})
  ---@param events string[]
  ---@param buffer integer
  ---@param callback fun()
  local function on(events, buffer, callback)
    api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  on({ 'TextChanged', 'TextChangedI', 'LspAttach' }, source, self.refresh)
  for _, buffer in ipairs({ source, output }) do
    on({ 'CursorMoved', 'CursorMovedI' }, buffer, function()
      self:link()
    end)
    on({ 'BufWipeout' }, buffer, function()
      previews[source], previews[output] = nil, nil
      api.nvim_del_augroup_by_id(group)
      api.nvim_buf_clear_namespace(source, highlights, 0, -1)
    end)
  end
  return self
end

---@param choice memref.Choice
function M.open(choice)
  local buffer = api.nvim_get_current_buf()
  local preview = previews[buffer] or create(buffer)
  preview:choose(choice)
end

return M
