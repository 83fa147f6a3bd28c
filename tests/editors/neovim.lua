-- Edits a script as a user would, and checks what Neovim then shows. neovim.py runs this.

local function expect(what, is_seen)
  assert(vim.wait(30000, is_seen, 20), "Neovim did not show " .. what)
  io.write("ok: ", what, "\n")
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

-- The emoji makes bytes, characters and UTF-16 units all differ.
local before_the_slip = '"🎲"; paths '
vim.fn.writefile({ before_the_slip .. "kign a4 -> d4" }, "class.ways")
vim.cmd.edit("class.ways")

expect("a diagnostic", function()
  local found = vim.diagnostic.get(0)[1]
  return found and found.col == #before_the_slip and found.message:find("did you mean `king`")
end)

vim.api.nvim_win_set_cursor(0, { 1, #before_the_slip })
vim.lsp.buf.code_action({ apply = true })
expect("a quick fix", function()
  return text_of(0) == before_the_slip .. "king a4 -> d4" and #vim.diagnostic.get(0) == 0
end)

expect("a hint", function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
    return hint.inlay_hint.label == "= 7"
  end)
end)

vim.cmd.normal("$K")
expect("a hover", function()
  local window = vim.b.lsp_floating_preview
  return window and text_of(vim.api.nvim_win_get_buf(window)):find("= 7\nshortest king paths")
end)

local unfinished = "perm {ann, bob} where before(a"
vim.api.nvim_buf_set_lines(0, 1, 1, true, { unfinished })
expect("a completion", function()
  local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 1, character = #unfinished } }
  local _, response = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 30000))
  return response.result.items[1].label == "ann"
end)
