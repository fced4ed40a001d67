local forms = { llvm = { 'ir', 'mlir' }, spirv = { 'asm', 'mlir' }, amdgpu = { 'access', 'ir', 'isa' }, auto = {} }
local chips = {
  'gfx908',
  'gfx90a',
  'gfx942',
  'gfx950',
  'gfx1030',
  'gfx1100',
  'gfx1101',
  'gfx1151',
  'gfx1200',
  'gfx1201',
  'gfx1250',
}
local engines = { 'native', 'upstream' }

--- Reads words such as "amdgpu ir gfx1100". The server names any that it does not know.
---@param words string[]
---@return memref.Choice
local function choice_of(words)
  local choice = {} ---@type memref.Choice
  for _, word in ipairs(words) do
    if vim.list_contains(engines, word) then
      choice.engine = word
    elseif vim.startswith(word, 'gfx') then
      choice.chip = word
    else
      choice[choice.target and 'emit' or 'target'] = word
    end
  end
  return choice
end

---@param lead string
---@param line string
---@return string[]
local function complete(lead, line)
  local target = line:match('Memref%a+%s+(%a+)%s')
  local words = target and { forms[target] or {}, target == 'amdgpu' and chips or {}, engines }
    or { vim.tbl_keys(forms) }
  local matching = vim.iter(words):flatten():filter(function(word)
    return vim.startswith(word, lead)
  end)
  return vim.fn.sort(matching:totable())
end

vim.api.nvim_create_user_command('MemrefLower', function(command)
  local choice = choice_of(command.fargs)
  if command.range > 0 then
    choice.range = require('memref.server').lines(command.line1 - 1, command.line2 - 1)
  end
  require('memref').lower(choice)
end, { nargs = '*', range = true, complete = complete, desc = 'Show the lowered code in a live split' })

vim.api.nvim_create_user_command('MemrefInline', function(command)
  require('memref').toggle_inline(choice_of(command.fargs))
end, { nargs = '*', complete = complete, desc = "Toggle the current op's lowered code below it" })

vim.api.nvim_create_user_command('MemrefRun', function(command)
  require('memref').run({ args = command.fargs })
end, { nargs = '*', complete = 'file', desc = 'Run the function at the cursor, with these arguments' })

vim.api.nvim_create_user_command('MemrefPasses', function(command)
  require('memref').passes({ pipeline = command.args ~= '' and command.args or nil })
end, { nargs = '*', desc = 'Step through the passes of the RUN line, or of a pipeline' })

for name, command in pairs({
  MemrefTest = { 'test', 'Run this lit test' },
  MemrefChecks = { 'write_checks', "Write this function's CHECK lines from the real output" },
  MemrefDumpDiff = { 'dump_diff', 'Show what this section of a dump changes' },
  MemrefCancel = { 'cancel', 'End the test, the passes or the function that is running' },
}) do
  vim.api.nvim_create_user_command(name, function()
    require('memref')[command[1]]()
  end, { desc = command[2] })
end

vim.api.nvim_create_autocmd('CompleteDone', {
  group = vim.api.nvim_create_augroup('memref.typing', {}),
  callback = function()
    if vim.bo.filetype == 'mlir' then
      require('memref.typing').finish_completion()
    end
  end,
})

vim.filetype.add({ extension = { ttir = 'mlir', ttgir = 'mlir' } })

vim.api.nvim_create_autocmd('BufReadCmd', {
  group = vim.api.nvim_create_augroup('memref.bytecode', {}),
  pattern = '*.mlirbc',
  callback = function(event)
    require('memref.bytecode').open(event.buf)
  end,
})
