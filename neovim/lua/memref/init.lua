local M = {}

--- What to show. What is left out comes from the server's settings.
---@class memref.Choice
---@field target? string 'llvm', 'spirv', 'amdgpu' or 'auto'
---@field emit? string one of the target's forms
---@field chip? string
---@field engine? string 'native' or 'upstream'
---@field range? lsp.Range only these lines
---@field symbol? table the function that a code lens is for

--- Opens a live preview of the current buffer beside it.
---@param choice? memref.Choice
function M.lower(choice)
  require('memref.preview').open(choice or {})
end

--- Toggles the current op's lowered code as virtual lines below it. A new choice turns it on.
---@param choice? memref.Choice
function M.toggle_inline(choice)
  require('memref.inline').toggle(vim.api.nvim_get_current_buf(), choice or {})
end

--- Runs the function at the cursor with its memory checked, and shows the output below.
---@param request? memref.Run
function M.run(request)
  require('memref.run').run(request or {})
end

--- Steps through the passes of the first RUN line, or of a pipeline, in a new tab page.
---@param choice? { pipeline?: string, line?: integer }
function M.passes(choice)
  require('memref.passes').open(choice or {})
end

--- Runs the current buffer as a lit test.
function M.test()
  require('memref.tools').test(vim.api.nvim_get_current_buf())
end

--- Writes or refreshes the CHECK lines of the function at the cursor.
function M.write_checks()
  require('memref.tools').write_checks(vim.api.nvim_get_current_buf(), vim.fn.line('.') - 1)
end

--- Shows what the section of a dump changes, at the cursor or at a line counted from 0.
---@param line? integer
function M.dump_diff(line)
  require('memref.diff').of_dump(vim.api.nvim_get_current_buf(), line or vim.fn.line('.') - 1)
end

--- Ends the test, the passes or the function that is running.
function M.cancel()
  require('memref.tools').cancel()
end

return M
