-- Rust, written again in Lua. A gun that has lain on the ground for 3 s in total is frozen: blue,
-- and half as fast. Carrying it pauses the count.

local SECONDS_TO_FREEZE = 3

local Frost = patina.component("Frost", { ticks = 0 }, { seen_by = "server" })
local Place = patina.component("Place")
local Rounds = patina.component("Rounds")

local frozen = patina.condition("frozen", {
  color = "#6eb4ff",
  modifiers = { cooldown = { multiplier = 2 } },
})

local function chill(guns)
  for gun in guns:each() do
    patina.later(function() Frost:add(gun) end)
  end
end

local function freeze(guns)
  local limit = SECONDS_TO_FREEZE * patina.tick_rate()
  for gun, frost, place in guns:each() do
    if place.on_ground and frost.ticks < limit then
      frost.ticks = frost.ticks + 1
      if frost.ticks == limit then
        patina.later(function() patina.set(gun, frozen, true) end)
      end
    end
  end
end

function on_script_loaded()
  local update = patina.schedule("Update")
  update:add(patina.system("chill", chill)
    :query(patina.query():with(Rounds):without(Frost))
    :after("game.timers"))
  update:add(patina.system("freeze", freeze)
    :query(patina.query():component(Frost):component_read(Place))
    :after("chill"))
end
