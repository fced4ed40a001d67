local api = vim.api
local server = require('memref.server')

--- Runs the user's own tools on a buffer. Call it only for something that the user has asked for.
local M = {}

---@class memref.ToolResult
---@field commands string[]
---@field failures lsp.Diagnostic[]
---@field notRun? string
---@field offer? string a folder of the project's build that has the missing program

--- Each line is "yes FOLDER" or "no FOLDER". No workspace can write to it.
---@return string
local function answers_path()
  return vim.fs.joinpath(vim.fn.stdpath('state') --[[@as string]], 'memref-build-folders')
end

---@return table<string, boolean> trusted by folder
local function answers()
  local all = {} ---@type table<string, boolean>
  for _, line in ipairs(vim.fn.filereadable(answers_path()) == 1 and vim.fn.readfile(answers_path()) or {}) do
    local answer, folder = line:match('^(%a+) (.+)$')
    if folder then
      all[folder] = answer == 'yes'
    end
  end
  return all
end

--- Asks once for each folder. Closing the question is no answer.
---@param folder string
---@param go_on fun()
local function ask_to_trust(folder, go_on)
  vim.ui.select({ 'yes', 'no' }, { prompt = ('Run the programs in %s?'):format(folder) }, function(answer)
    if answer then
      vim.fn.mkdir(vim.fs.dirname(answers_path()), 'p')
      vim.fn.writefile({ answer .. ' ' .. folder }, answers_path(), 'a')
      go_on()
    end
  end)
end

local cancel = function() end

--- Ends the test, the passes or the function that is running.
function M.cancel()
  cancel()
end

--- Runs a command that may take long, in place of any that is still running.
---@param buffer integer
---@param command string
---@param argument table
---@param receive fun(result: table)
function M.execute(buffer, command, argument, receive)
  cancel()
  vim.notify('memref: running; :MemrefCancel stops it')
  local is_cancelled = false
  local cancel_request = server.execute(buffer, command, argument, function(result, failure)
    if is_cancelled then
      return
    end
    cancel = function() end
    if result then
      receive(result)
    else
      vim.notify('memref: ' .. (failure or 'no answer'), vim.log.levels.WARN)
    end
  end)
  cancel = function()
    is_cancelled = true
    cancel_request()
    cancel = function() end
    vim.notify('memref: cancelled')
  end
end

--- Calls back only if there is a verdict, and else says why there is none.
---@param buffer integer
---@param command string
---@param argument table
---@param receive fun(result: memref.ToolResult)
function M.run(buffer, command, argument, receive)
  local known = answers()
  local trusted = vim.tbl_filter(function(folder)
    return known[folder]
  end, vim.tbl_keys(known))
  ---@param result memref.ToolResult
  M.execute(buffer, command, vim.tbl_extend('force', argument, { toolDirs = trusted, quiet = true }), function(result)
    if result.offer and known[result.offer] == nil then
      ask_to_trust(result.offer, function()
        M.run(buffer, command, argument, receive)
      end)
    elseif result.notRun then
      vim.notify('memref: not run: ' .. result.notRun, vim.log.levels.WARN)
    else
      receive(result)
    end
  end)
end

--- Goes to the first failure, or else says that all went well.
---@param buffer integer
---@param result memref.ToolResult
---@param success string
local function report(buffer, result, success)
  local commands = '\n$ ' .. table.concat(result.commands, '\n$ ')
  local failure = result.failures[1]
  if not failure then
    return vim.notify('memref: ' .. success .. commands)
  end
  local row = failure.range.start.line + 1
  if api.nvim_get_current_buf() == buffer then
    vim.fn.cursor(row, 1)
  end
  vim.notify(('memref: line %d fails: %s%s'):format(row, failure.message, commands), vim.log.levels.WARN)
end

---@param buffer integer
function M.test(buffer)
  M.run(buffer, 'memref.test', {}, function(result)
    report(buffer, result, 'the test passes')
  end)
end

---@param buffer integer
---@param line integer in the function, counted from 0
function M.write_checks(buffer, line)
  M.run(buffer, 'memref.writeChecks', { line = line }, function(result)
    report(buffer, result, 'the CHECK lines are written')
  end)
end

return M
