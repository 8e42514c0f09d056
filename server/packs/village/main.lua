local max_notices = 30
local Board = patina.component("Board", { notices = {} })

patina.on("action", function(player, name)
  if name == "village:dash" then patina.cue("dust", player) end
end)

patina.verb("well", "wish", "Toss a coin", function(player, well)
  local paid, reason = patina.transact { { "take", player, "coin", 1 } }
  if not paid then return nil, reason end
  patina.cue("wish", well)
  return "You feel lucky."
end)

local function show_board(player, board)
  local notices = Board:add(board).notices
  local list = { kind = "box", key = "notices", scroll = 6, verbatim = true }
  for number = #notices, 1, -1 do list[#list + 1] = notices[number] end
  patina.show(player, "board", { title = "Notice board", near = board,
    { kind = "box", flow = "row",
      { kind = "image", model = "well", size = 3 },
      "Pin up a notice for the village. The oldest makes way when the board is full." },
    list,
    { kind = "bar", text = ("%d of %d pins"):format(#notices, max_notices), value = #notices, max = max_notices },
    { kind = "choice", key = "topic", text = "Topic", options = { "News", "Wanted", "For sale" } },
    { kind = "number", key = "price", text = "Coins", min = 0, max = 500, step = 5 },
    { kind = "field", key = "text", text = "Text", max = 120 },
    { kind = "button", key = "pin", text = "Pin it up" } })
end
patina.verb("board", "read", "Read the notices", show_board)

patina.on("clicked", function(player, _, key, _, values, board)
  if key ~= "pin" then return end
  if not values.text:find("%S") then return nil, "write something first" end
  local notices = Board:of(board).notices
  local price = values.price > 0 and (" (%d coins)"):format(values.price) or ""
  notices[#notices + 1] = ("%s, from %s: %s%s"):format(values.topic, patina.get(player, "name"), values.text, price)
  if #notices > max_notices then table.remove(notices, 1) end
  patina.hide(player, "board")
  show_board(player, board)
end)

patina.on("entered", function(who, zone)
  if zone == "ruin" then patina.tell(who, "Something stirs in the ruin.") end
end)

patina.chat_command("pay COUNT", "Gives you coins.", function(player, count)
  count = math.tointeger(tonumber(count or "1"))
  if not count or count < 1 or count > 999 then return nil, "give a count from 1 to 999" end
  return patina.give(player, "coin", count)
end, { operator = true })

function on_script_loaded()
  for npc in patina.query():with(patina.component("Walker")):rows():each() do
    if patina.is(npc, "elder") then
      patina.show(patina.everyone, "elder " .. npc, { over = npc, { kind = "text", style = "heading", text = "Help wanted" } })
    end
  end
end
