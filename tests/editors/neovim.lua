-- A writer's round in Neovim, after the set-up from the docs. A failed assert gives exit status 1.
local setup, faulty, fixed, phrase = unpack(arg)
local before = "𠮷田です。"
dofile(setup)

local function line()
  return vim.api.nvim_buf_get_lines(0, 0, 1, true)[1]
end

local function wait(what, condition)
  assert(vim.wait(120000, condition, 20), "never happened: " .. what .. ": " .. line())
end

local function underlines(count)
  wait(count .. " underlines", function()
    return #vim.diagnostic.get(0) == count
  end)
end

local function act(filter)
  vim.lsp.buf.code_action({ apply = true, filter = filter })
end

local function preferred(action)
  return action.isPreferred
end

vim.fn.writefile({ before .. faulty }, "例 1.md")
vim.cmd.edit(vim.fn.fnameescape("例 1.md"))
underlines(1)
local found = vim.diagnostic.get(0)[1]
assert(line():sub(found.col + 1, found.end_col) == phrase, "the underline is misplaced")
vim.api.nvim_win_set_cursor(0, { 1, found.col })

-- A fix chosen from a menu that was opened before an edit is refused.
local choose, told
vim.ui.select = function(items, _, on_choice)
  choose = function()
    on_choice(items[1])
  end
end
vim.lsp.handlers["window/showMessage"] = function(_, params)
  told = params.message
end
vim.lsp.buf.code_action()
wait("the menu", function()
  return choose ~= nil
end)
vim.api.nvim_buf_set_text(0, 0, 0, 0, 0, { "はい。" })
before = "はい。" .. before
choose()
wait("the refusal", function()
  return told ~= nil
end)
vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-8"))
assert(line() == before .. faulty, "a stale fix was applied")

-- The quick fix, and one step to undo it.
vim.o.undolevels = vim.o.undolevels -- ends the undo step, as a keystroke would
vim.api.nvim_win_set_cursor(0, { 1, #before })
act(preferred)
wait("the fix", function()
  return line() == before .. fixed
end)
underlines(0)
vim.cmd.undo()
assert(line() == before .. faulty, "undo took more or less than the fix")

-- The set-up checks on save.
vim.cmd.write()
underlines(1)

vim.api.nvim_win_set_cursor(0, { 1, #before })
act(function(action)
  return action.command ~= nil
end)
underlines(0)
