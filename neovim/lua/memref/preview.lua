local api = vim.api
local listing = require('memref.listing')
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
---@field cursor integer the source line that decides the section of a dump
---@field shown? memref.Result
---@field lines memref.Line[]
---@field map_fits boolean the source has not changed since the lines were made
---@field ask fun()
local Preview = {}
Preview.__index = Preview

local chip_origins = { file = '(from the file)', project = '(from memref-lsp.toml)', default = '(default)' }

local previews = {} ---@type table<integer, memref.Preview> by source buffer, and by output buffer

---@return memref.Choice? choice
---@return string? why_nothing
function Preview:request()
  if not previews[self.output] then
    return nil
  end
  if not self.anchor then
    return vim.tbl_extend('force', self.choice, { cursor = { line = self.cursor, character = 0 } })
  end
  local row, _, details = unpack(api.nvim_buf_get_extmark_by_id(self.source, anchors, self.anchor, { details = true }))
  if not self.choice.symbol and (not row or details.invalid) then
    return nil, 'the selected lines are gone; select others'
  end
  return vim.tbl_extend('force', self.choice, { range = row and server.lines(row, details.end_row) })
end

---@param range lsp.Range
function Preview:anchor_at(range)
  local final = api.nvim_buf_line_count(self.source) - 1
  local first = math.min(range.start.line, final)
  local last = range['end'].line - (range['end'].character == 0 and 1 or 0)
  last = math.min(math.max(last, first), final)
  local width = #api.nvim_buf_get_lines(self.source, last, last + 1, true)[1]
  local options = { id = self.anchor, end_row = last, end_col = width, invalidate = true }
  self.anchor = api.nvim_buf_set_extmark(self.source, anchors, first, 0, options)
end

---@param choice memref.Choice
function Preview:choose(choice)
  local old = self.choice
  if choice.symbol and choice.target == old.target then -- a code lens names only a target
    choice = vim.tbl_extend('keep', choice, { emit = old.emit, chip = old.chip, engine = old.engine })
  end
  api.nvim_buf_clear_namespace(self.source, anchors, 0, -1)
  self.choice, self.shown, self.anchor = vim.deepcopy(choice), nil, nil
  if choice.range then
    self:anchor_at(choice.range)
  end
  self:draw()
  self:refresh()
end

function Preview:refresh()
  self.map_fits = false
  vim.b[self.output].memref_status = 'updating…'
  vim.cmd('redrawstatus!')
  self.ask()
end

---@param result? memref.Result
---@param trouble? string
function Preview:receive(result, trouble)
  if not previews[self.output] then
    return
  end
  if result and result.symbol then
    self.choice.symbol = result.symbol
    self:anchor_at(result.range)
  end
  local shown = self.shown
  if result and result.broken and shown and not shown.broken and (self.anchor or shown.part == result.part) then
    trouble = 'the source has errors; this is its last good output'
  elseif result then
    self.shown, self.map_fits = result, true
    trouble = result.broken and 'the source has errors, so parts are missing' or nil
  end
  self:draw(trouble)
  self:link()
end

---@return string
function Preview:title()
  local name = api.nvim_buf_is_valid(self.source) and vim.fs.basename(api.nvim_buf_get_name(self.source)) or nil
  local how = self.shown or self.choice
  local origin = self.shown and chip_origins[self.shown.chipFrom]
  local part = self.shown and '· ' .. self.shown.part
  return vim.iter({ how.target, how.emit, how.chip, origin, how.engine, '·', name, part }):join(' ')
end

---@param trouble? string why the code is not current. It goes in the text, where it can wrap
function Preview:draw(trouble)
  vim.b[self.output].memref_title = self:title()
  vim.b[self.output].memref_status = trouble and 'NOT CURRENT' or ''
  self.lines = self.shown and listing.annotated(self.shown) or {}
  if trouble then
    table.insert(self.lines, 1, { text = listing.comment(self.shown and self.shown.language, trouble) })
  end
  local texts = vim.tbl_map(function(line)
    return line.text
  end, self.lines)
  vim.bo[self.output].modifiable = true
  api.nvim_buf_set_lines(self.output, 0, -1, false, texts)
  vim.bo[self.output].modifiable = false
end

--- Highlights lines, counted from 0, and brings the first into view in a window that the user is not in.
---@param buffer integer
---@param rows integer[]
local function mark(buffer, rows)
  if not api.nvim_buf_is_loaded(buffer) then
    return
  end
  api.nvim_buf_clear_namespace(buffer, highlights, 0, -1)
  for _, row in ipairs(rows) do
    api.nvim_buf_set_extmark(buffer, highlights, row, 0, { line_hl_group = 'MemrefLinked', strict = false })
  end
  local window = vim.fn.bufwinid(buffer)
  if rows[1] and rows[1] < api.nvim_buf_line_count(buffer) and window > 0 and buffer ~= api.nvim_get_current_buf() then
    api.nvim_win_set_cursor(window, { rows[1] + 1, 0 })
  end
end

--- Highlights, on both sides, the lines that belong to the one under the cursor.
function Preview:link()
  local current, row = api.nvim_get_current_buf(), api.nvim_win_get_cursor(0)[1]
  local from = current == self.source and row - 1 or current == self.output and (self.lines[row] or {}).first
  local in_output, in_source = {}, {} ---@type integer[], integer[]
  for n, line in ipairs(self.map_fits and from and self.lines or {}) do
    if line.first and line.first <= from and from <= line.last then
      table.insert(in_output, n - 1)
      in_source = in_source[1] and in_source or vim.fn.range(line.first, line.last)
    end
  end
  mark(self.output, in_output)
  mark(self.source, in_source)
end

function Preview:follow_cursor()
  if api.nvim_get_current_buf() == self.source then
    self.cursor = api.nvim_win_get_cursor(0)[1] - 1
    local range = self.map_fits and not self.anchor and self.shown.range
    local is_past = range and self.cursor >= range['end'].line + (range['end'].character > 0 and 1 or 0)
    if range and self.shown.part ~= 'whole file' and (self.cursor < range.start.line or is_past) then
      self:refresh()
    end
  end
  self:link()
end

--- Opens a window on the lowered code, unless the present tab page has one.
function Preview:reveal()
  if vim.fn.bufwinid(self.output) > 0 then
    return
  end
  local options = vim.wo[api.nvim_open_win(self.output, false, { split = 'right' })][0]
  options.winbar = '%#WarningMsg#%{b:memref_status}%* %{b:memref_title}%<'
  options.wrap, options.linebreak = true, true
end

function Preview:listen()
  local group = api.nvim_create_augroup('memref.preview.' .. self.source, {})
  server.watch(self.source, group, function()
    self:refresh()
  end)
  for _, buffer in ipairs({ self.source, self.output }) do
    api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI' }, {
      group = group,
      buffer = buffer,
      callback = function()
        self:follow_cursor()
      end,
    })
  end
  api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = self.output,
    callback = function()
      previews[self.source], previews[self.output] = nil, nil
      api.nvim_del_augroup_by_id(group)
      mark(self.source, {})
    end,
  })
end

---@param source integer
---@return memref.Preview
local function create(source)
  local output = api.nvim_create_buf(false, true)
  local self =
    setmetatable({ source = source, output = output, choice = {}, lines = {}, cursor = 0, map_fits = false }, Preview)
  self.ask = server.asker(source, function()
    return self:request()
  end, function(result, failure)
    self:receive(result, failure)
  end)
  previews[source], previews[output] = self, self
  api.nvim_buf_set_name(output, ('memref://%d/lowering'):format(source))
  vim.bo[output].bufhidden, vim.bo[output].filetype = 'wipe', 'memref-listing'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = output, desc = 'Close the preview' })
  self:listen()
  return self
end

---@param choice memref.Choice
function M.open(choice)
  local buffer = api.nvim_get_current_buf()
  local preview = previews[buffer] or create(buffer)
  if not api.nvim_buf_is_loaded(preview.source) then
    return preview:refresh() -- which says so
  end
  preview:choose(choice)
  preview:follow_cursor()
  preview:reveal()
end

return M
