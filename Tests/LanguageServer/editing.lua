-- Types a slip, takes its quick fix, completes, goes to a definition and renames, through Neovim's own client.
local function soon(condition) assert(vim.wait(30000, condition, 10), debug.traceback()) end
local function line(number) return vim.fn.getline(number) end
local function ask(method)
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, vim.lsp.util.make_position_params(0, "utf-16"), 30000))
  return reply.result
end

local isWell, message = pcall(function()
  soon(function()
    local _, client = next((vim.lsp.get_clients or vim.lsp.get_active_clients)())
    return client and client.initialized
  end)
  vim.fn.setline(3, (line(3):gsub("}", ", opacty: 1}")))
  soon(function() return #vim.diagnostic.get(0) == 1 end)
  local finding = vim.diagnostic.get(0)[1]
  assert(line(3):sub(finding.col + 1, finding.end_col) == "opacty")

  vim.fn.search("opacty")
  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.lsp.buf.code_action()
  soon(function() return line(3):find("opacity") and #vim.diagnostic.get(0) == 0 end)
  assert(ask("hover").contents.value:find("`opacity`"))

  vim.fn.search("count", "b")
  assert(vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion")), "count"))
  local function highlights()
    local all = vim.api.nvim_get_namespaces()
    return #vim.api.nvim_buf_get_extmarks(0, all["nvim.lsp.references"] or all.vim_lsp_references, 0, -1, {})
  end
  vim.cmd("doautocmd CursorHold")
  soon(function() return highlights() == 2 end)
  vim.cmd("doautocmd CursorMoved")
  assert(highlights() == 0)
  vim.lsp.buf.definition()
  soon(function() return vim.fn.line(".") == 1 end)
  vim.lsp.buf.rename("total")
  soon(function() return line(3):find("total") end)
  vim.cmd("write")
end)
if not isWell then io.stderr:write(message) end
vim.cmd(isWell and "quitall!" or "cquit")
