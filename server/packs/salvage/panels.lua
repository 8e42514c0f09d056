-- The load that a player carries, the air that is left, and below ground the way to a lift.

local landmarks = require("landmarks")
local rounds = require("rounds")

local directions = { "east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east" }

local function load_bar(player)
  local weight, limit = patina.get(player, "weight"), patina.get(player, "carry_capacity")
  return { kind = "bar", text = ("Load: %.1f of %.0f kg"):format(weight, limit), value = math.min(weight, limit), max = limit,
           style = weight > 0.9 * limit and "bad" or "plain" }
end

local function way_out(player)
  local waited = rounds.seconds_in_lift(player)
  if waited then
    return { kind = "bar", text = "The lift is coming", value = math.min(waited / rounds.lift_seconds, 1), style = "good" }
  end
  local _, east, north = landmarks.nearest("lift", player)
  local eighth = math.floor(math.atan(north, east) / math.pi * 4 + 0.5) % 8
  return ("Lift: %.0f m %s"):format(math.sqrt(east * east + north * north), directions[eighth + 1])
end

local function air(is_below)
  local seconds = math.ceil(rounds.seconds_left())
  return { kind = "text", text = (is_below and "Air: %d:%02d" or "Air below: %d:%02d"):format(seconds // 60, seconds % 60),
           style = seconds <= rounds.low_air_seconds and "bad" or "heading" }
end

local panels = {}

function panels.refresh(player)
  local is_below = rounds.is_below(player)
  local shows_air = is_below or rounds.seconds_left() > 0
  patina.show(player, "status", { place = "bottom_right", shows_air and air(is_below), is_below and way_out(player), load_bar(player) })
end

return panels
