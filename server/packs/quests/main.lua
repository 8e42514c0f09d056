-- Each has the player and the quest's name.
patina.event("started")
patina.event("finished")
-- Questions for other mods, such as patina.allows("quests:is", player, quest, state).
patina.event("is")
patina.event("may_start")
patina.event("was_abandoned")

local quests = require("definitions")
local progress = require("progress")
local windows = require("windows")

local Player = patina.component("Player")
local has_log = patina.query():with(progress.Log):with(Player)

-- One that finds no room for its rewards stays ready, and the log says why when it is collected.
local function update(player)
  for _, quest in ipairs(progress.active(player)) do
    if not quest.is_handed_in then progress.finish(player, quest) end
    if not patina.alive(player) then return end
  end
  windows.refresh(player)
end

-- A quest that is ready at its start finishes at the next update, as its effects may start it again.
for name, change in pairs { start_quest = progress.start, finish_quest = progress.finish } do
  patina.effect(name, function(player, quest, source)
    if not Player:of(player) then return end
    local done, reason = change(player, quests[quest], source)
    if not done then patina.tell(player, reason) end
    if patina.alive(player) then windows.refresh(player) end
  end, { names = "quest" })
end

local function note(player, kind, target, object)
  if player and Player:of(player) and progress.note(player, kind, target, object) then update(player) end
end

patina.on("died", function(victim, killer)
  if killer and killer ~= victim and patina.alive(killer) then note(killer, "kill", patina.get(victim, "type")) end
end)
patina.on("entered", function(who, zone) note(who, "reach", zone) end)
patina.on("crafted", function(who, recipe) note(who, "craft", recipe) end)
patina.on("interacted", function(who, object)
  if patina.alive(object) then note(who, "visit", patina.get(object, "type"), object) end
end)
patina.on("returned", windows.refresh)

patina.veto("is", function(player, quest, state) return progress.state(player, quests[quest]) ~= state end)
patina.veto("may_start", function(player, quest) return select(2, progress.may_start(player, quests[quest])) end)
patina.veto("was_abandoned", function(player, quest)
  local log = progress.Log:of(player)
  return not (log and log.abandoned[quest])
end)

patina.on("action", function(player, name)
  if name ~= "quests:log" then return end
  if patina.shown(player, "log") then patina.hide(player, "log") else windows.show_log(player) end
end)
patina.chat_command("quests", "Opens your quest log.", windows.show_log)

patina.on("clicked", function(player, _, key)
  local verb, name = key:match("(%a+) (.+)")
  local _, reason
  if verb == "collect" and quests[name] then _, reason = progress.finish(player, quests[name]) end
  if not patina.alive(player) then return end
  if verb == "abandon" then progress.abandon(player, name) end
  progress.Log:of(player).in_doubt = verb == "doubt" and name or ""
  windows.refresh(player)
  return nil, reason
end)

function on_script_loaded()
  for player in has_log:rows():each() do windows.refresh(player) end
  -- What a player carries may change in any way. Each has its turn once a second.
  patina.schedule("Update"):add(
    patina.system("update", function(rows)
      local rate, tick = patina.tick_rate(), patina.tick()
      for player in rows:each() do
        if (player + tick) % rate == 0 and patina.alive(player) and next(progress.Log:of(player).active) then update(player) end
      end
    end):query(has_log):exclusive():run_if(patina.conditions.any_with_component(progress.Log)))
end
