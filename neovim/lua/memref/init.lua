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

return M
