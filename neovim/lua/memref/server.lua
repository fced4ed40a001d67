local api = vim.api

local M = {}

---@class memref.MappedLine
---@field line integer
---@field range lsp.Range
---@field op? lsp.Range

---@class memref.Result
---@field text string
---@field language string
---@field sourceMap memref.MappedLine[]
---@field notes lsp.Diagnostic[]
---@field broken boolean
---@field empty? string
---@field target string
---@field emit string
---@field chip? string
---@field chipFrom? string
---@field engine string
---@field part string
---@field range lsp.Range
---@field symbol? table

--- Typing pauses this long, in milliseconds, before the lowered code follows.
local settle_time = 100

---@param first integer
---@param last integer
---@return lsp.Range
function M.lines(first, last)
  return { start = { line = first, character = 0 }, ['end'] = { line = last + 1, character = 0 } }
end

---@param buffer integer
---@return vim.lsp.Client? client
---@return string? why_not
local function client_of(buffer)
  if not api.nvim_buf_is_loaded(buffer) then
    return nil, 'the file is closed; open it again, or preview another'
  end
  local client = vim.lsp.get_clients({ bufnr = buffer, name = 'memref' })[1]
  if not client or client:is_stopped() then
    return nil, 'the server is not running for this file; :edit starts it, and :checkhealth memref tests the set-up'
  end
  return client
end

--- Runs one of the server's commands on a buffer, and returns a function that cancels it.
---@param buffer integer
---@param command string
---@param argument table without its uri
---@param receive fun(result?: table, failure?: string)
---@return fun()
function M.execute(buffer, command, argument, receive)
  local client, why_not = client_of(buffer)
  if not client then
    receive(nil, why_not)
    return function() end
  end
  local request = vim.tbl_extend('force', argument, { uri = vim.uri_from_bufnr(buffer) })
  local _, id = client:request(
    'workspace/executeCommand',
    { command = command, arguments = { request } },
    function(err, result)
      receive(result, err and (err.message:gsub('.* is not open.*', 'the file has a new name; :write or :edit it')))
    end,
    buffer
  )
  return function()
    if id and client.requests[id] then
      client:cancel_request(id)
    end
  end
end

--- Returns a function that asks for a buffer's lowering after a pause. Each call supersedes the one before.
---@param buffer integer
---@param choose fun(): memref.Choice?, string? what to ask for by then; or nil, and maybe why there is nothing
---@param receive fun(result?: memref.Result, failure?: string)
---@return fun()
function M.asker(buffer, choose, receive)
  local latest = 0
  local cancel = function() end

  ---@param turn integer
  local function ask(turn)
    local client, why_not = client_of(buffer)
    if not client then
      return receive(nil, why_not)
    end
    local choice, why_nothing = choose()
    if not choice then
      return why_nothing and receive(nil, why_nothing)
    end
    cancel()
    cancel = M.execute(
      buffer,
      'memref.lower',
      vim.tbl_extend('force', { target = 'auto' }, choice),
      function(result, failure)
        if turn == latest then
          receive(result, failure)
        end
      end
    )
  end

  return function()
    latest = latest + 1
    local turn = latest
    vim.defer_fn(function()
      if turn == latest then
        ask(turn)
      end
    end, settle_time)
  end
end

--- Calls back whenever a buffer's lowering may have changed, until the group is deleted.
---@param buffer integer
---@param group integer
---@param callback fun()
function M.watch(buffer, group, callback)
  local changes = {
    'TextChanged',
    'TextChangedI',
    'TextChangedP',
    'BufReadPost',
    'BufFilePost',
    'BufUnload',
    'LspAttach',
    'LspDetach',
  }
  api.nvim_create_autocmd(changes, { group = group, buffer = buffer, callback = callback })
  -- These also tell of changed settings, and of edits that are made from another window.
  api.nvim_create_autocmd('LspNotify', {
    group = group,
    callback = function(event)
      local uri = vim.tbl_get(event.data, 'params', 'textDocument', 'uri')
      if
        event.data.method == 'workspace/didChangeConfiguration'
        or api.nvim_buf_is_valid(buffer) and uri == vim.uri_from_bufnr(buffer)
      then
        callback()
      end
    end,
  })
end

return M
