-- A round starts when somebody goes down, and ends when nobody is left below or the air runs out.
-- What is still in the ruin then is lost.

local kit = require("kit")
local landmarks = require("landmarks")
local ruin = require("ruin")

local round_seconds, lift_seconds, low_air_seconds, max_crew = 480, 3, 60, 4

-- `ends_at` is a tick, and 0 between rounds.
local Round = patina.resource("Round", { number = 0, ends_at = 0 }, { seen_by = "server" })
-- On whoever is below. `in_lift_since` is a tick, or 0.
local Below = patina.component("Below", { round = 0, in_lift_since = 0 }, { seen_by = "server" })
local Away = patina.component("Away")

patina.event("extracted")

local rounds = { lift_seconds = lift_seconds, low_air_seconds = low_air_seconds, max_crew = max_crew }

local function seconds_since(tick) return (patina.tick() - tick) / patina.tick_rate() end

local function is_current(below) return Round:of().ends_at > 0 and below.round == Round:of().number end

-- With those whose client has left.
local function crew()
  local list = {}
  for player, below in patina.query():component_read(Below):rows():each() do
    if is_current(below) then list[#list + 1] = player end
  end
  return list
end

function rounds.is_below(player) return Below:of(player) ~= nil end
function rounds.seconds_left() return math.max(-seconds_since(Round:of().ends_at), 0) end

-- Nil unless it stands in a lift.
function rounds.seconds_in_lift(player)
  local below = Below:of(player)
  return below and below.in_lift_since > 0 and seconds_since(below.in_lift_since) or nil
end

function rounds.descend(player)
  if #crew() >= max_crew then return nil, "there is air for only four down there" end
  local round = Round:of()
  if round.ends_at == 0 then
    round.number, round.ends_at = round.number + 1, patina.tick() + round_seconds * patina.tick_rate()
    ruin.reset()
  elseif rounds.seconds_left() <= low_air_seconds then
    return nil, "the air down there is nearly gone: wait for the next round"
  end
  kit.allow_another(player)
  Below:add(player, { round = round.number, in_lift_since = 0 })
  return landmarks.go_to("rope", player)
end

local function extract(player)
  Below:remove(player)
  landmarks.go_to("shaft", player)
  patina.heal(player, patina.get(player, "max_health"))
  patina.cue("arrival", player)
  patina.tell(player, ("You are out, with %.1f kg."):format(patina.get(player, "weight")))
  patina.emit("extracted", player)
end

local function follow(player)
  local below = Below:of(player)
  if Away:of(player) or not patina.in_zone(player, "lift") then
    below.in_lift_since = 0
  elseif below.in_lift_since == 0 then
    below.in_lift_since = patina.tick()
  elseif seconds_since(below.in_lift_since) >= lift_seconds then
    extract(player)
  end
end

function rounds.update()
  if Round:of().ends_at == 0 then return end
  for _, player in ipairs(crew()) do
    if rounds.seconds_left() > 0 then
      follow(player)
    elseif not Away:of(player) then
      patina.tell(player, "The air has run out.")
      patina.set(player, "health", 0)
    elseif patina.world() == "ruin" then
      -- A transient world may end, and send it home, before it returns.
      ruin.empty(player)
    end
  end
  if rounds.seconds_left() == 0 or #crew() == 0 then Round:of().ends_at = 0 end
end

patina.on("died", function(victim)
  if not Below:of(victim) then return end
  Below:remove(victim)
  patina.tell(victim, #crew() > 0 and "Your things lie where you fell, for as long as somebody is down there."
    or "All that you carried is lost. The foreman has another kit.")
end)

-- A round of another world means nothing here.
function rounds.forget(player)
  if Below:of(player) then Below:remove(player) end
end

-- Leaving the game is no way out.
function rounds.check_return(player)
  if not Below:of(player) or is_current(Below:of(player)) then return end
  Below:remove(player)
  ruin.empty(player)
  landmarks.go_to("shaft", player)
  patina.tell(player, "The air ran out while you were away. They hauled you up, without your things.")
end

return rounds
