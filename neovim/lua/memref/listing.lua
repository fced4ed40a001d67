local M = {}

--- A line of lowered code, and the lines of the op that it comes from, counted from 0.
---@class memref.Line
---@field text string
---@field first? integer
---@field last? integer

---@param language? string
---@param text string
---@return string
function M.comment(language, text)
  return (language == 'mlir' and '// ' or '; ') .. text:gsub('%s+', ' ')
end

---@param result memref.Result
---@return table<integer, string[]> notes by the source line of their op
local function notes_of(result)
  local notes = {} ---@type table<integer, string[]>
  for _, note in ipairs(result.notes) do
    local row = note.range.start.line
    local kind = note.code == 'gap' and 'gap' or 'note'
    notes[row] = notes[row] or {}
    table.insert(notes[row], M.comment(result.language, ('%s on line %d: %s'):format(kind, row + 1, note.message)))
  end
  return notes
end

--- Returns the lowered code with each note above its op's first line, or at the top if the op has none.
---@param result memref.Result
---@return memref.Line[]
function M.annotated(result)
  local mapped = {} ---@type table<integer, memref.MappedLine>
  for _, entry in ipairs(result.sourceMap) do
    mapped[entry.line + 1] = entry
  end
  local notes = notes_of(result)
  local code = {} ---@type memref.Line[]
  for n, text in ipairs(vim.split(result.text, '\n')) do
    local entry = mapped[n]
    local texts = { text }
    if entry and notes[entry.range.start.line] then
      texts = notes[entry.range.start.line]
      notes[entry.range.start.line] = nil
      if not text:match('^%s*[;/]+ gap: ') then -- the note says the same with more
        table.insert(texts, text)
      end
    end
    local op = entry and (entry.op or entry.range)
    for _, each in ipairs(texts) do
      table.insert(code, { text = each, first = op and op.start.line, last = op and op['end'].line })
    end
  end
  local top = { result.empty and { text = M.comment(result.language, result.empty) } } ---@type memref.Line[]
  for row, texts in vim.spairs(notes) do
    for _, text in ipairs(texts) do
      table.insert(top, { text = text, first = row, last = row })
    end
  end
  return vim.list_extend(top, code)
end

return M
