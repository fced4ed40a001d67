local api = vim.api
local Diff = require('memref.diff')
local tools = require('memref.tools')

local M = {}

local namespace = api.nvim_create_namespace('memref.passes')
api.nvim_set_hl(0, 'MemrefUnchanged', { link = 'Comment', default = true })
api.nvim_set_hl(0, 'MemrefFollowed', { link = 'Search', default = true })

--- The module after a pass.
---@class memref.Step
---@field pass string
---@field changed boolean
---@field text string
---@field origins { line: integer, source: integer }[] the line of the source that each op comes from
---@field warning? string

---@class memref.PassesResult: memref.ToolResult
---@field input memref.Step
---@field steps memref.Step[]
---@field failed? string

--- The list of a pipeline's passes, above the diff of the one under the cursor.
---@class memref.Passes
---@field steps memref.Step[] the first is the input
---@field shown integer
---@field followed integer the line of the source
---@field list integer buffer
---@field diff memref.Diff
local Passes = {}
Passes.__index = Passes

---@param n integer
---@param step memref.Step
---@return string text
---@return string? highlight
local function row_of(n, step)
  local text = ('%d. %s'):format(n - 1, n == 1 and 'input' or step.pass)
  if step.warning then
    return text .. '  new warning: ' .. step.warning, 'DiagnosticWarn'
  elseif n > 1 and not step.changed then
    return text .. '  no change', 'MemrefUnchanged'
  end
  return text
end

---@param result memref.PassesResult
function Passes:open_list(result)
  local texts, highlights = {}, {} ---@type string[], table<integer, string>
  for n, step in ipairs(self.steps) do
    texts[n], highlights[n] = row_of(n, step)
  end
  if result.failures[1] then
    table.insert(texts, ('%d. %s  %s'):format(#texts, result.failed or 'reading', result.failures[1].message))
    highlights[#texts] = 'DiagnosticError'
  end
  api.nvim_buf_set_lines(self.list, 0, -1, false, texts)
  for n, highlight in pairs(highlights) do
    api.nvim_buf_set_extmark(self.list, namespace, n - 1, 0, { end_col = #texts[n], hl_group = highlight })
  end
  vim.bo[self.list].modifiable, vim.bo[self.list].bufhidden = false, 'wipe'
  vim.b[self.list].memref_command = result.commands[1]
  local window = api.nvim_open_win(self.list, true, { split = 'above', win = -1, height = math.min(#texts, 10) + 1 })
  vim.cmd.diffoff()
  local options = vim.wo[window][0]
  options.winbar, options.cursorline, options.wrap, options.winfixheight = '$ %{b:memref_command}%<', true, false, true
  vim.keymap.set('n', 'q', '<Cmd>tabclose<CR>', { buffer = self.list, desc = 'Close the passes' })
end

--- Returns the step that a side of the diff shows.
---@param buffer integer
---@return memref.Step
function Passes:step_in(buffer)
  return self.steps[buffer == self.diff.after and self.shown or math.max(self.shown - 1, 1)]
end

--- Highlights, on both sides, the ops that come from the followed line.
function Passes:follow()
  for _, buffer in ipairs({ self.diff.before, self.diff.after }) do
    api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    local first ---@type integer?
    for _, origin in ipairs(self:step_in(buffer).origins) do
      if origin.source == self.followed then
        first = first or origin.line
        api.nvim_buf_set_extmark(buffer, namespace, origin.line, 0, {
          line_hl_group = 'MemrefFollowed',
          sign_text = '▶',
          strict = false,
        })
      end
    end
    local window = vim.fn.bufwinid(buffer)
    if first and window > 0 and api.nvim_get_current_buf() == self.list then
      vim.fn.win_execute(window, ('normal! %dGzv'):format(first + 1))
    end
  end
end

function Passes:cursor_moved()
  local buffer, row = api.nvim_get_current_buf(), api.nvim_win_get_cursor(0)[1]
  if not self.diff:is_open() then
    return
  end
  if buffer == self.list then
    self.shown = math.min(row, #self.steps)
    self.diff:show(self:step_in(self.diff.before).text, self:step_in(self.diff.after).text)
  else
    local origin = vim.iter(self:step_in(buffer).origins):find(function(origin)
      return origin.line == row - 1
    end)
    self.followed = origin and origin.source or self.followed
  end
  self:follow()
end

---@param source integer
---@param followed integer
---@param result memref.PassesResult
local function show(source, followed, result)
  local self = setmetatable({
    steps = vim.list_extend({ result.input }, result.steps),
    shown = 1,
    followed = followed,
    list = api.nvim_create_buf(false, true),
    diff = Diff.open(source),
  }, Passes)
  self:open_list(result)
  for _, buffer in ipairs({ self.list, self.diff.before, self.diff.after }) do
    api.nvim_create_autocmd('CursorMoved', {
      buffer = buffer,
      callback = function()
        self:cursor_moved()
      end,
    })
  end
  local first_change = vim.iter(ipairs(self.steps)):find(function(_, step)
    return step.changed
  end)
  api.nvim_win_set_cursor(0, { first_change or 1, 0 })
  self:cursor_moved()
end

---@param choice { pipeline?: string, line?: integer }
function M.open(choice)
  local source, followed = api.nvim_get_current_buf(), api.nvim_win_get_cursor(0)[1] - 1
  tools.run(source, 'memref.passes', { pipeline = choice.pipeline, line = choice.line }, function(result)
    vim.notify('memref: the passes have run')
    show(source, followed, result --[[@as memref.PassesResult]])
  end)
end

return M
