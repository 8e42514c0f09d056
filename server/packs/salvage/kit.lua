-- What the foreman gives to whoever lacks it. Nobody buys these, so nobody gains by asking again.

-- On whoever has had a kit since it last went down.
local Issued = patina.component("Issued", {}, { seen_by = "server" })

local kit = {}

-- At any depth.
local function find(holder, type)
  for _, item in ipairs(patina.carried(holder)) do
    local found = patina.is(item, type) and item or find(item, type)
    if found then return found end
  end
end

function kit.issue(player)
  local operations = {}
  for _, type in ipairs { "crowbar", "lantern", "backpack" } do
    if not find(player, type) then operations[#operations + 1] = { "give", player, type } end
  end
  if #operations == 0 then return patina.tell(player, "You have all that I could give you.") end
  if Issued:of(player) then return patina.tell(player, "One kit a trip. Look where you left yours.") end
  local given, reason = patina.transact(operations)
  if given then Issued:add(player) end
  patina.tell(player, given and "The foreman hands you a kit." or reason)
end

function kit.allow_another(player)
  if Issued:of(player) then Issued:remove(player) end
end

function kit.has(player) return find(player, "lantern") ~= nil end

-- The slots of equipment follow the four of the inventory.
function kit.wears(player, type)
  local item = find(player, type)
  return item ~= nil and patina.get(item, "holder") == player and patina.get(item, "slot") > 4
end

return kit
