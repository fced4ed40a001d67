-- Drives the plugin and the server in a real Neovim: nvim --clean --headless -l editor.lua PLUGIN FILE
local api = vim.api
vim.opt.runtimepath:append(arg[1])
vim.cmd.runtime('plugin/memref.lua')
vim.lsp.enable('memref')
vim.cmd.edit(arg[2])
local source, window = api.nvim_get_current_buf(), api.nvim_get_current_win()

local function text_of(buffer)
  return table.concat(api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function expect(wanted, read)
  local found = vim.wait(30000, function()
    return read():find(wanted, 1, true) ~= nil
  end, 20)
  assert(found, ('no %q in:\n%s'):format(wanted, read()))
end

local function go_to(text)
  api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search('\\V' .. text) > 0, 'no ' .. text)
  api.nvim_exec_autocmds('CursorMoved', { buffer = api.nvim_get_current_buf() })
end

local function replace(old, new)
  go_to(old)
  local row, column = unpack(api.nvim_win_get_cursor(0))
  api.nvim_buf_set_text(source, row - 1, column, row - 1, column + #old, vim.split(new, '\n'))
  api.nvim_exec_autocmds('TextChanged', { buffer = source })
end

local function errors()
  local messages = vim.tbl_map(function(d)
    return ('%d:%d %s'):format(d.lnum + 1, d.col, d.message)
  end, vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR }))
  return '[' .. table.concat(messages, '\n') .. ']'
end

local function expect_hover(at, wanted)
  go_to(at)
  vim.lsp.buf.hover()
  expect(wanted, function()
    local float = vim.b[source].lsp_floating_preview
    return float and api.nvim_win_is_valid(float) and text_of(api.nvim_win_get_buf(float)) or ''
  end)
  api.nvim_win_close(vim.b[source].lsp_floating_preview, true)
end

local function marks(buffer, namespace)
  return api.nvim_buf_get_extmarks(buffer, api.nvim_get_namespaces()[namespace], 0, -1, { details = true })
end

local function linked(buffer)
  return function()
    return vim
      .iter(marks(buffer, 'memref.preview'))
      :map(function(mark)
        return api.nvim_buf_get_lines(buffer, mark[2], mark[2] + 1, true)[1]
      end)
      :join('\n')
  end
end

assert(
  vim.wait(30000, function()
    local client = vim.lsp.get_clients({ bufnr = source })[1]
    return client and client.initialized
  end),
  'the server does not start'
)

-- A broken load costs only itself.
replace('load %tile[%i, %j]', 'load %tile[%i, %j')
expect('9:', errors)
expect_hover('%tile[%i, %j] : !tile', '64 bytes')
expect_hover('arith.mulf', 'fmul')
replace('load %tile[%i, %j', 'load %tile[%i, %j]')
expect('[]', errors)
expect_hover('memref.load', 'getelementptr')

-- A setting picks the hover's target.
for _, case in ipairs({ { 'spirv', 'OpAccessChain' }, { 'amdgpu', 'flat_load_dword' }, { 'auto', 'getelementptr' } }) do
  local settings = { memref = { preview = { target = case[1] } } }
  vim.lsp.get_clients({ bufnr = source })[1]:notify('workspace/didChangeConfiguration', { settings = settings })
  expect_hover('memref.load', case[2])
end

-- What semantic tokens leave out is coloured too.
assert(vim.fn.synIDattr(vim.fn.synID(1, 1, 1), 'name') == 'mlirComment', 'no syntax')

-- A quick fix, on a line where columns differ by encoding.
replace('%y = arith.mulf', '"a.b"() {c = "größe 😀"} : () -> () %y = arith.mulff')
expect(('10:%d '):format(#'      "a.b"() {c = "größe 😀"} : () -> () %y = '), errors)
go_to('arith.mulff')
vim.lsp.buf.code_action({ apply = true, context = { only = { 'quickfix' } } })
expect('[]', errors)
replace('"a.b"() {c = "größe 😀"} : () -> () ', '')

-- The preview follows edits on every target, and outlives a broken source.
vim.cmd.MemrefLower()
local split = vim.fn.win_getid(vim.fn.winnr('l'))
local output = api.nvim_win_get_buf(split)
local function preview()
  local bar = api.nvim_eval_statusline(vim.wo[split].winbar, { winid = split, maxwidth = 99 }).str
  return ('; %s\n%s'):format(vim.trim(bar), text_of(output))
end
for _, case in ipairs({
  { 'llvm', 'fmul float', 'fadd float' },
  { 'spirv', 'OpFMul', 'OpFAdd' },
  { 'amdgpu ir', 'fmul float', 'fadd float' },
}) do
  vim.cmd('MemrefLower ' .. case[1])
  expect('; ' .. case[1], preview)
  expect(case[2], preview)
  replace('arith.mulf', 'arith.addf')
  expect(case[3], preview)
  replace('arith.addf', 'arith.mulf')
end
vim.cmd('MemrefLower amdgpu')
expect('flat_load_dword', preview)
vim.cmd('MemrefLower llvm')
expect('fmul', preview)
replace('arith.mulf %x,', 'arith.mulf %gone,')
expect('; NOT CURRENT', preview)
expect('last good output', preview)
go_to('memref.load')
assert(linked(output)() == '', 'old code is linked')
expect('fmul', preview)
replace('%gone', '%x')
expect('; llvm ir native · tile.mlir · whole file\n', preview)

-- The cursor links both ways.
go_to('memref.load')
expect('load float', linked(output))
vim.cmd.wincmd('l')
go_to('store float')
expect('memref.store', linked(source))
api.nvim_set_current_win(window)

-- A range stays on its lines when lines are added above.
vim.cmd('10MemrefLower llvm')
replace('%two = ', '\n\n%two = ')
replace('arith.mulf', 'arith.subf')
expect('fsub', preview)
assert(not preview():find('load'), 'the range has moved:\n' .. preview())

local function inline()
  return vim.inspect(marks(source, 'memref.inline'))
end
go_to('memref.load')
vim.cmd.MemrefInline()
expect('getelementptr', inline)
vim.cmd('MemrefInline spirv')
expect('OpAccessChain', inline)
vim.cmd.MemrefInline()
assert(#marks(source, 'memref.inline') == 0, 'the virtual lines stay')

-- A lens follows its function, keeps the form, and says when the function is gone.
local function set_text(text)
  api.nvim_buf_set_lines(source, 0, -1, false, vim.split(text, '\n'))
  api.nvim_exec_autocmds('TextChanged', { buffer = source })
end
local function twice(name, op)
  return ('func.func @%s(%%x: f32) -> f32 {\n  %%y = arith.%s %%x,\n      %%x : f32\n  return %%y : f32\n}\n'):format(
    name,
    op
  )
end
local function client()
  return vim.lsp.get_clients({ bufnr = source })[1]
end
set_text(twice('first', 'addf') .. twice('second', 'mulf'))
vim.cmd('MemrefLower llvm mlir')
local lenses =
  client():request_sync('textDocument/codeLens', { textDocument = { uri = vim.uri_from_bufnr(source) } }, 30000, source)
client():exec_cmd(lenses.result[4].command, { bufnr = source })
expect('; llvm mlir native · tile.mlir · @second', preview)
go_to('%x : f32')
set_text(twice('second', 'divf') .. twice('first', 'addf'))
expect('llvm.fdiv', preview)
assert(not preview():find('fadd'), preview())
go_to('%x : f32')
expect('llvm.fdiv', linked(output))
set_text(twice('first', 'addf'))
expect('@second is no longer in this file', preview)

-- A dump shows the section at the cursor.
set_text(
  '// -----// IR Dump After A //----- //\n'
    .. twice('f', 'addf')
    .. '// -----// IR Dump After B //----- //\n'
    .. twice('f', 'subf')
)
go_to('addf')
vim.cmd.MemrefLower()
expect('(After A)', preview)
go_to('subf')
expect('fsub', preview)

-- It goes on after Save As, a change on disk, a server that dies, and a file that is closed.
local folder = vim.fs.dirname(vim.fn.tempname())
set_text(twice('f', 'mulf'))
vim.cmd.saveas(folder .. '/renamed.mlir')
expect('; llvm ir native · renamed.mlir', preview)
vim.fn.writefile(vim.split(twice('f', 'remf'), '\n'), folder .. '/renamed.mlir')
vim.cmd('edit!')
expect('frem', preview)
client():stop(true)
expect(':edit starts it', preview)
vim.cmd.edit()
expect('; llvm ir', preview)
vim.cmd.enew()
vim.cmd.bdelete(source)
expect('the file is closed', preview)
vim.cmd.edit(folder .. '/renamed.mlir')
replace('remf', 'addf')
expect('fadd', preview)

vim.cmd('tab split')
vim.cmd.MemrefLower()
assert(vim.fn.bufwinid(output) > 0, 'a second tab page shows nothing')
vim.cmd.tabclose()

-- Typing indents by 2, and a completion replaces the whole word.
local function type_keys(keys)
  api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end
set_text('')
type_keys(
  'ifunc.func @f(%value2: f32, %val: f32) {<CR>cf.br ^next<CR>^next:<CR>%y = arith.negf %val : f32<CR>return<CR>}<Esc>'
)
local typed =
  'func.func @f(%value2: f32, %val: f32) {\n  cf.br ^next\n^next:\n  %y = arith.negf %val : f32\n  return\n}'
assert(text_of(source) == typed, text_of(source))
vim.o.completeopt = 'menuone'
vim.keymap.set('i', '<F2>', function()
  vim.lsp.omnifunc(1, '')
  assert(
    vim.wait(30000, function()
      return vim.fn.pumvisible() == 1
    end),
    'no completions'
  )
end)
go_to('al : f32')
type_keys('i<F2><C-y><Esc>')
assert(text_of(source) == typed:gsub('negf %%val', 'negf %%value2'), text_of(source))

-- Bytecode opens as text, which cannot be written over it.
local bytecode = folder .. '/tile.mlirbc'
assert(vim.system({ 'mlir-opt-22', '--emit-bytecode', arg[2], '-o', bytecode }):wait().code == 0)
local size = vim.fn.getfsize(bytecode)
local reads = 0
api.nvim_create_autocmd('LspRequest', {
  callback = function(event)
    local request = event.data.request
    local is_command = request.type == 'pending' and request.method == 'workspace/executeCommand'
    if is_command and api.nvim_buf_get_name(event.buf) == bytecode then
      reads = reads + 1
    end
  end,
})
vim.cmd('edit! ' .. bytecode)
source = api.nvim_get_current_buf()
expect('%subview = memref.subview', function()
  return text_of(source)
end)
assert(reads == 1, reads .. ' reads of the bytecode')
expect_hover('%subview', '64 bytes')
vim.cmd('silent write!')
assert(vim.fn.getfsize(bytecode) == size, 'the bytecode is overwritten')

-- A lit test runs, fails on its CHECK line, and gets new ones.
local told = ''
vim.notify = function(message)
  told = message
end
local function expect_told(command, wanted)
  vim.cmd(command)
  expect(wanted, function()
    return told
  end)
end
local function copy(name, path)
  vim.fn.writefile(vim.fn.readfile(vim.fs.joinpath(vim.fs.dirname(arg[2]), name)), path)
end
local function open_copy(name, path)
  copy(name, path)
  vim.cmd('edit! ' .. path)
  source = api.nvim_get_current_buf()
  assert(vim.wait(30000, function()
    return client() and client().initialized
  end))
end
vim.cmd('silent only')
vim.fn.mkdir(folder .. '/.git')
open_copy('fold.mlir', folder .. '/fold.mlir')
expect_told('MemrefTest', 'the test passes')
replace('arith.constant 4', 'arith.constant 5')
expect_told('MemrefTest', 'line 11 fails')
expect('11:', errors)
expect_told('MemrefChecks', 'are written')
expect_told('MemrefTest', 'the test passes')

-- Its passes show as diffs, with a new warning marked, and the op at the cursor followed.
go_to('%x = memref.load')
expect_told('MemrefPasses', 'have run')
local list, after = api.nvim_get_current_buf(), vim.fn.winbufnr(3)
assert(text_of(list):find('1. inline  new warning: .*2. cse  no change'), text_of(list))
assert(vim.wo[vim.fn.win_getid(3)].diff and text_of(after):find('arith.constant 8'), text_of(after))
local followed = marks(after, 'memref.passes')[1]
assert(api.nvim_buf_get_lines(after, followed[2], followed[2] + 1, true)[1]:find('memref.load'))
expect('out-of-bounds', function()
  return vim.inspect(vim.diagnostic.get(after))
end)
go_to('cse')
assert(text_of(vim.fn.winbufnr(2)) == text_of(after))
type_keys('q')

-- A program of the project's build runs once the user agrees, who is asked once.
vim.fn.mkdir(folder .. '/build/bin', 'p')
vim.uv.fs_symlink(vim.fn.exepath('mlir-opt-22'), folder .. '/build/bin/acme-opt')
local questions = 0
vim.ui.select = function(_, _, choose)
  questions = questions + 1
  choose('yes')
end
replace('mlir-opt', 'acme-opt')
expect_told('MemrefTest', 'build/bin/acme-opt')
expect_told('MemrefTest', 'the test passes')
assert(questions == 1)

set_text(
  '// -----// IR Dump After A //----- //\n'
    .. twice('f', 'addf')
    .. '// -----// IR Dump After B //----- //\n'
    .. twice('f', 'subf')
)
go_to('subf')
vim.cmd.MemrefDumpDiff()
expect('arith.addf', function()
  return vim.wo.diff and text_of(vim.fn.winbufnr(1)) or ''
end)
type_keys('q')

-- A function runs, and its fault stands on its line until the next edit.
set_text('func.func @pick(%m: memref<4xi32>, %i: index) -> i32 {\n%x = memref.load %m[%i] : memref<4xi32>\nreturn %x : i32\n}')
local function run_output()
  return text_of(vim.fn.bufnr('memref://run'))
end
expect_told('MemrefRun [5,6,7,8] 2', 'has ended')
expect('7', run_output)
expect_told('MemrefRun [5,6,7,8] 4', 'stopped at a fault')
expect('out-of-bounds', run_output)
expect('2:', errors)
replace('return', ' return')
expect('[]', errors)

-- A bank conflict is drawn, and its fix pads the buffer.
open_copy('transpose.mlir', folder .. '/transpose.mlir')
expect_hover('memref.load %tile', 'lane 31')
expect('bank-conflict', function()
  return vim.inspect(vim.diagnostic.get(source))
end)
vim.lsp.buf.code_action({ apply = true, context = { only = { 'quickfix' } } })
expect('%tile[%x, %y] : memref<32x33xf32, 3>', api.nvim_get_current_line)

-- An op from the project's TableGen has a hover, errors and a definition.
copy('ring/RingOps.td', folder .. '/RingOps.td')
open_copy('ring/queue.mlir', folder .. '/queue.mlir')
replace('ring.peek %', 'ring.peak %')
expect('did you mean ring.peek', errors)
expect_hover('ring.push', 'After the last slot')
vim.lsp.buf.definition()
expect('def Ring_PushOp', api.nvim_get_current_line)

vim.cmd.checkhealth('memref')
expect('server(s) running', function()
  return text_of(0)
end)
assert(not text_of(0):find('ERROR'), text_of(0))
