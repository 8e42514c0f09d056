local KILLS_TO_WIN = 10
local PAUSE_SECONDS = 5

local Player = patina.component("Player")
local Score = patina.resource("Score", { red = 0, blue = 0 }, { hud = { red = "Red", blue = "Blue" } })
local Side = patina.component("Side", { name = "" }, { hud = { name = "Your team" } })
local Victory = patina.resource("Victory", { news = "", ends = 0 }, { present = false, hud = { news = "" } })

patina.condition("red", { color = "#d84838" })
patina.condition("blue", { color = "#3878d8" })

local function enlist(player)
  local sizes = { red = 0, blue = 0 }
  for _, side in patina.query():component_read(Side):with(Player):rows():each() do
    sizes[side.name] = sizes[side.name] + 1
  end
  local name = sizes.red <= sizes.blue and "red" or "blue"
  Side:add(player, { name = name })
  patina.set(player, "team", name)
  patina.set(player, name, true)
end

local function verdict(score)
  if score.red == score.blue then return "It is a draw!" end
  return "The " .. (score.red > score.blue and "red" or "blue") .. " team wins!"
end

local function count_kill(victim, killer)
  if not patina.alive(killer) or killer == victim then return end
  -- All the kills of the deciding tick count, whichever is reported first.
  local ends, victory = patina.tick() + PAUSE_SECONDS * patina.tick_rate(), Victory:of()
  if victory and victory.ends ~= ends then return end
  local side = Side:of(killer)
  if not side or not Side:of(victim) then return end
  local score = Score:of()
  score[side.name] = score[side.name] + 1
  if score[side.name] >= KILLS_TO_WIN then
    Victory:add({ news = verdict(score), ends = ends })
  end
end

local function restart()
  Victory:remove()
  Score:add({ red = 0, blue = 0 })
end

function on_script_loaded()
  for player in patina.query():with(Player):without(Side):rows():each() do enlist(player) end
  patina.on("joined", enlist)
  patina.on("returned", function(player) if not Side:of(player) then enlist(player) end end)
  patina.on("died", count_kill)
  patina.command("restart", "sets the score back to 0", restart)
  patina.schedule("Update"):add(patina.system("next round", function(victory)
    if patina.tick() >= victory.ends then patina.later(restart) end
  end):resource_read(Victory))
end
