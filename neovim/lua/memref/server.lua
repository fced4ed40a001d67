local M = {}

---@class memref.Result
---@field text string
---@field language string
---@field sourceMap { line: integer, range: lsp.Range }[]
---@field notes lsp.Diagnostic[]
---@field target string
---@field broken boolean

--- A line of lowered code, and the source line that it comes from, counted from 0.
---@class memref.Line
---@field text string
---@field source? integer

--- Typing pauses this long, in milliseconds, before the lowered code follows.
local settle_time = 100

---@param first integer
---@param last integer
---@return lsp.Range
function M.lines(first, last)
  return { start = { line = first, character = 0 }, ['end'] = { line = last + 1, character = 0 } }
end

--- Returns a function that asks for a buffer's lowering after a pause. Each call supersedes the one before.
---@param buffer integer
---@param choose fun(): memref.Choice? what to ask for by then, or nil for nothing
---@param receive fun(result?: memref.Result, failure?: string)
---@return fun()
function M.asker(buffer, choose, receive)
  local latest = 0
  local pending ---@type integer?

  ---@param turn integer
  local function ask(turn)
    local choice = turn == latest and vim.api.nvim_buf_is_valid(buffer) and choose()
    if not choice then
      return
    end
    local client = vim.lsp.get_clients({ bufnr = buffer, name = 'memref' })[1]
    if not client then
      return receive(nil, 'memref-lsp is not attached to this buffer; see :checkhealth memref')
    end
    if pending and client.requests[pending] then
      client:cancel_request(pending)
    end
    local request = vim.tbl_extend('force', { target = 'auto' }, choice, { uri = vim.uri_from_bufnr(buffer) })
    pending = select(2, client:request('workspace/executeCommand', { command = 'memref.lower', arguments = { request } }, function(err, result)
      if turn == latest then
        receive(result, err and err.message)
      end
    end, buffer))
  end

  return function()
    latest = latest + 1
    local turn = latest
    vim.defer_fn(function()
      ask(turn)
    end, settle_time)
  end
end

---@param language? string
---@param text string
---@return string
function M.comment(language, text)
  return (language == 'mlir' and '// ' or '; ') .. text:gsub('%s+', ' ')
end

--- Returns the lowered code with each note above its op's first line, or at the top if the op has none.
---@param result memref.Result
---@return memref.Line[]
function M.annotated(result)
  local sources = {} ---@type table<integer, integer>
  local mapped = {} ---@type table<integer, true>
  for _, entry in ipairs(result.sourceMap) do
    sources[entry.line + 1], mapped[entry.range.start.line] = entry.range.start.line, true
  end
  local lines = {} ---@type memref.Line[]
  local above = {} ---@type table<integer, memref.Line[]>
  for _, note in ipairs(result.notes) do
    local source, kind = note.range.start.line, note.code == 'gap' and 'gap' or 'note'
    above[source] = above[source] or (mapped[source] and {} or lines)
    table.insert(above[source], { text = M.comment(result.language, ('%s on line %d: %s'):format(kind, source + 1, note.message)), source = source })
  end
  for n, text in ipairs(vim.split(result.text, '\n', { trimempty = false })) do
    local source = sources[n]
    local notes = source and above[source]
    if notes then
      vim.list_extend(lines, notes)
      above[source] = nil
    end
    -- The listing marks a gap itself, and the note says the same with more.
    if not (notes and text:match('^%s*[;/]+ gap: ')) then
      table.insert(lines, { text = text, source = source })
    end
  end
  return lines
end

return M
