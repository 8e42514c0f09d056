-- Teaches a new player one thing at a time, and marks where to do it.

local kit = require("kit")
local landmarks = require("landmarks")
local rounds = require("rounds")

-- `done` has the name of each lesson that is over.
local Lessons = patina.component("Lessons", { done = {} }, { seen_by = "server" })

local function is_dressed(player) return kit.wears(player, "lantern") and kit.wears(player, "backpack") end
local function has_scrap(holder) return patina.count(holder, "scrap") >= 3 end

-- The first that is not done is shown. One with `holds` is done only while that does, until `paid`.
local lessons = {
  { name = "work", at = "foreman", title = "Find work", text = "Walk to the foreman with WASD, and press E to talk." },
  { name = "kit", at = "foreman", title = "Get a kit", text = "Ask the foreman for another.",
    holds = function(player) return kit.has(player) or rounds.is_below(player) or has_scrap(player) end },
  { name = "dress", title = "Gear up", text = "Press I. Click the lantern and the backpack to wear them, and press I again.",
    holds = function(player) return is_dressed(player) or rounds.is_below(player) or has_scrap(player) end },
  { name = "descend", at = "shaft", title = "Go down", text = "Press E at the shaft. Friends who follow join the same round.",
    holds = function(player) return rounds.is_below(player) or has_scrap(player) end },
  { name = "search", at = has_scrap, title = "Find scrap", text = "Press E at a crate, and click the scrap to take it. Mind your load.",
    holds = has_scrap },
  { name = "leave", at = "lift", title = "Get out", text = "Find a green lift, and stand in it. Click to fight what is in the way, or run past with Shift.",
    holds = function(player) return not rounds.is_below(player) end },
  { name = "paid", at = "foreman", title = "Get paid", text = "Take the scrap to the foreman." },
  { name = "trade", at = "trader", title = "Trade", text = "Sell something to the trader, or buy something." },
  { name = "craft", at = "bench", title = "Make a bandage", text = "The workbench turns two pieces of cloth into one." },
  { name = "stash", at = "locker", title = "Keep it safe", text = "Open your locker. What you leave in it cannot be lost." },
}

local function finish(player, name)
  if patina.is(player, "scavenger") then Lessons:add(player).done[name] = true end
end

patina.on("quests:started", function(player) finish(player, "work") end)
patina.on("quests:finished", function(player) finish(player, "paid") end)
patina.on("vendors:sold", function(player) finish(player, "trade") end)
patina.on("vendors:bought", function(player) finish(player, "trade") end)
patina.on("crafted", function(player) finish(player, "craft") end)
patina.on("opened", function(player, container)
  if patina.is(container, "locker") and Lessons:add(player).done.paid then finish(player, "stash") end
end)

patina.chat_command("skip", "Ends the lessons for new players.", function(player)
  for _, lesson in ipairs(lessons) do finish(player, lesson.name) end
end)

local function current(player)
  local done = Lessons:add(player).done
  for _, lesson in ipairs(lessons) do
    local is_done = done[lesson.name] or lesson.holds and (done.paid or lesson.holds(player))
    -- What is for the camp waits while the player is below.
    if not is_done then return (lesson.holds or not rounds.is_below(player)) and lesson or nil end
  end
end

local tutorial = {}

function tutorial.refresh(player)
  local lesson = current(player)
  if lesson then
    patina.show(player, "lesson", { place = "top", title = lesson.title, lesson.text })
  else
    patina.hide(player, "lesson")
  end
  local target = lesson and lesson.at and landmarks.nearest(lesson.at, player)
  if target then
    patina.show(player, "marker", { over = target, { kind = "text", text = "▼", style = "heading" } })
  else
    patina.hide(player, "marker")
  end
end

return tutorial
