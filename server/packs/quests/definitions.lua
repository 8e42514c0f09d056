-- Reads the [quest.NAME] tables.

-- Each kind of goal, with what its value names, and the words for it.
local kinds = {
  bring = { names = "type", words = "Bring %s" },
  craft = { names = "recipe", words = "Make %s" },
  kill = { names = "type", words = "Defeat %s" },
  reach = { words = "Reach %s" },
  visit = { names = "type", words = "Go to %s" },
}

local function read_goal(data)
  local goal = { count = data:at("count"):whole(1, 1000000, 1), label = data:at("label"):text("") }
  for name, kind in pairs(kinds) do
    if data:at(name):exists() then
      if goal.kind then data:reject("has both '" .. goal.kind .. "' and '" .. name .. "'") end
      goal.kind, goal.words = name, kind.words
      goal.target = kind.names and data:at(name):reference(kind.names) or data:at(name):text():lower()
    end
  end
  if not goal.kind then data:reject("needs one of bring, craft, kill, reach and visit") end
  if goal.kind == "visit" and goal.count > 12 then data:reject("may ask for 12 visits") end
  return goal
end

local quests, defined = {}, 0
for name, data in pairs(patina.definitions("quest")) do
  defined = defined + 1
  if defined == 1001 then data:reject("there may be 1,000 quests") end
  local quest = {
    name = name,
    label = data:at("label"):text(name:match(":(.*)")),
    description = data:at("description"):text(""),
    is_repeatable = data:at("repeatable"):flag(false),
    is_handed_in = data:at("hand_in"):flag(false),
    effects = data:at("effects"):effects(),
    after = {}, goals = {}, rewards = {},
  }
  for number, earlier in ipairs(data:at("after"):list()) do quest.after[number] = earlier:reference("quest") end
  local brought = {}
  for number, goal_data in ipairs(data:at("goals"):list()) do
    local goal = read_goal(goal_data)
    if goal.kind == "bring" then
      if brought[goal.target] then goal_data:reject("is the second to bring that type: add up their counts") end
      brought[goal.target] = true
    end
    quest.goals[number] = goal
  end
  for type, count in pairs(data:at("rewards"):members()) do
    quest.rewards[#quest.rewards + 1] = { type = count:reference("type", type), count = count:whole(1, 1000000) }
  end
  if #quest.goals > 8 or #quest.rewards > 8 then data:reject("may have 8 goals and 8 rewards") end
  if #quest.label > 64 or #quest.description > 1000 then data:reject("may have a label of 64 bytes, and a description of 1,000") end
  quests[name] = quest
end
return quests
