-- Each player's quests, and the rules for taking and finishing them.

local quests = require("definitions")

local max_active = 20
-- `active` has the count of each goal, under the quest's name. `in_doubt` is about to be abandoned.
local Log = patina.component("Log", { active = {}, done = {}, abandoned = {}, in_doubt = "" })

local progress = { Log = Log }

-- A goal is known by what it asks, so that an edit to a quest gives no count to the wrong one.
function progress.key_of(goal) return goal.kind .. " " .. goal.target end

function progress.count(player, quest, goal)
  if goal.kind == "bring" then return math.min(patina.count(player, goal.target), goal.count) end
  return math.min(Log:of(player).active[quest.name][progress.key_of(goal)] or 0, goal.count)
end

-- Those whose pack is missing wait for it.
function progress.active(player)
  local list, log = {}, Log:of(player)
  for name in pairs(log and log.active or {}) do list[#list + 1] = quests[name] end
  return list
end

-- "locked", "new", "active", "ready" or "done"
function progress.state(player, quest)
  local log = Log:of(player)
  if log and log.active[quest.name] then
    for _, goal in ipairs(quest.goals) do
      if progress.count(player, quest, goal) < goal.count then return "active" end
    end
    return "ready"
  end
  if log and log.done[quest.name] and not quest.is_repeatable then return "done" end
  for _, earlier in ipairs(quest.after) do
    if not (log and log.done[earlier]) then return "locked" end
  end
  return "new"
end

function progress.may_start(player, quest)
  if progress.state(player, quest) ~= "new" then return nil, "that quest cannot be started now" end
  if #progress.active(player) >= max_active then return nil, "your quest log is full" end
  return patina.allows("started", player, quest.name)
end

function progress.start(player, quest)
  local allowed, reason = progress.may_start(player, quest)
  if not allowed then return nil, reason end
  local log, counts = Log:add(player), {}
  -- To do it again, one must come again.
  for _, goal in ipairs(log.done[quest.name] and {} or quest.goals) do
    if goal.kind == "reach" and patina.in_zone(player, goal.target) then counts[progress.key_of(goal)] = 1 end
  end
  log.active[quest.name], log.abandoned[quest.name] = counts, nil
  patina.tell(player, "New quest: " .. quest.label)
  patina.emit("started", player, quest.name)
  return true
end

function progress.abandon(player, name)
  local log = Log:of(player)
  if log.active[name] then log.active[name], log.abandoned[name] = nil, true end
end

-- What is brought is taken and the rewards are given in one transaction.
function progress.finish(player, quest, source)
  if progress.state(player, quest) ~= "ready" then return nil, "that quest is not ready" end
  local operations = {}
  for _, goal in ipairs(quest.goals) do
    if goal.kind == "bring" then operations[#operations + 1] = { "take", player, goal.target, goal.count } end
  end
  for _, reward in ipairs(quest.rewards) do operations[#operations + 1] = { "give", player, reward.type, reward.count } end
  local done, reason = patina.allows("finished", player, quest.name)
  if done then done, reason = patina.transact(operations) end
  if not done then return nil, reason end
  if not patina.alive(player) then return true end
  local log = Log:of(player)
  log.active[quest.name], log.done[quest.name] = nil, true
  patina.tell(player, "Quest complete: " .. quest.label)
  quest.effects:apply(player, source)
  patina.emit("finished", player, quest.name)
  return true
end

-- Gives whether any goal asks for that. Each `object` counts once.
function progress.note(player, kind, target, object)
  local counted = false
  for _, quest in ipairs(progress.active(player)) do
    local counts, key, most = Log:of(player).active[quest.name], kind .. " " .. target, 0
    for _, goal in ipairs(quest.goals) do
      if progress.key_of(goal) == key then most = math.max(most, goal.count) end
    end
    local seen = counts["seen " .. target] or " "
    if (counts[key] or 0) < most and not (object and seen:find(" " .. object .. " ", 1, true)) then
      counts[key], counted = (counts[key] or 0) + 1, true
      if object then counts["seen " .. target] = seen .. object .. " " end
    end
  end
  return counted
end

return progress
