-- The way between the camp and the ruin. In a cluster that has a world named "ruin", it leads to that server, and
-- whoever is there and not below is sent home.

local landmarks = require("landmarks")
local rounds = require("rounds")

local party_metres = 2.5

-- From its arrival in the ruin's world until its player has followed.
local Descending = patina.component("Descending", {}, { seen_by = "server" })
local Place = patina.component("Place")
local players = patina.query():with(patina.component("Player")):component_read(Place)

local shaft = {}

-- Nobody can follow a party into a transient world, so those who stand at the shaft go along.
local function party_of(player, entrance)
  local party, at = { player }, Place:of(entrance)
  if patina.worlds().ruin ~= "transient" then return party end
  for other, place in players:rows():each() do
    local is_near = place.floor == at.floor and (place.x - at.x) ^ 2 + (place.y - at.y) ^ 2 <= party_metres ^ 2
    if other ~= player and is_near and #party < rounds.max_crew then party[#party + 1] = other end
  end
  return party
end

function shaft.enter(player, entrance)
  if patina.world() == "ruin" or not patina.worlds().ruin then return rounds.descend(player) end
  return patina.travel(party_of(player, entrance), "ruin")
end

-- It fails while the way is closed, or the player is dead, and is tried again.
function shaft.send_up(player)
  if patina.world() ~= "ruin" or rounds.is_below(player) then return end
  patina.travel(player, patina.worlds().ruin == "transient" and "home" or "camp")
end

patina.on("arrived", function(player, from, refusal)
  rounds.forget(player)
  if patina.world() == "ruin" and not refusal then return Descending:add(player) end
  if Descending:of(player) then Descending:remove(player) end
  if from:find("^ruin") then landmarks.go_to("shaft", player) end
end)

patina.on("returned", function(player)
  if not Descending:of(player) then return rounds.check_return(player) end
  Descending:remove(player)
  local is_below, reason = rounds.descend(player)
  if not is_below then patina.tell(player, reason) end
end)

return shaft
