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
    return vim.iter(marks(buffer, 'memref.preview')):map(function(mark)
      return api.nvim_buf_get_lines(buffer, mark[2], mark[2] + 1, true)[1]
    end):join('\n')
  end
end

assert(vim.wait(30000, function()
  local client = vim.lsp.get_clients({ bufnr = source })[1]
  return client and client.initialized
end), 'the server does not start')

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
for _, case in ipairs({ { 'llvm', 'fmul float', 'fadd float' }, { 'spirv', 'OpFMul', 'OpFAdd' }, { 'amdgpu ir', 'fmul float', 'fadd float' } }) do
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
expect('last good output', preview)
expect('fmul', preview)
replace('%gone', '%x')
expect('; llvm\n', preview)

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

vim.cmd.checkhealth('memref')
expect('1 server(s) running', function()
  return text_of(0)
end)
assert(not text_of(0):find('ERROR'), text_of(0))
