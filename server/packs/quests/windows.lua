-- The log, and the panel that tracks the first few quests.

local quests = require("definitions")
local progress = require("progress")

local max_tracked = 3
local windows = {}

local function add_goals(box, player, quest)
  for _, goal in ipairs(quest.goals) do
    local count = progress.count(player, quest, goal)
    local words = goal.label
    if words == "" then
      local is_type = goal.kind ~= "reach" and goal.kind ~= "craft"
      words = goal.words:format(is_type and patina.label(goal.target) or (goal.target:gsub(".*:", ""):gsub("_", " ")))
    end
    box[#box + 1] = { kind = "text", style = count == goal.count and "good" or "faint",
      text = ("%s: %d/%d"):format(words, count, goal.count) }
  end
  return box
end

local function entry(player, quest, in_doubt)
  local box = add_goals({ kind = "box", { kind = "text", style = "heading", text = quest.label }, quest.description }, player, quest)
  for _, reward in ipairs(quest.rewards) do
    box[#box + 1] = { kind = "text", style = "faint", text = ("Reward: %d %s"):format(reward.count, patina.label(reward.type)) }
  end
  local can_collect = not quest.is_handed_in and progress.state(player, quest) == "ready"
  box[#box + 1] = { kind = "box", flow = "row",
    can_collect and { kind = "button", key = "collect " .. quest.name, text = "Collect" },
    { kind = "button", key = (in_doubt and "keep " or "doubt ") .. quest.name, text = in_doubt and "Keep it" or "Abandon" },
    in_doubt and { kind = "button", key = "abandon " .. quest.name, text = "Abandon it, and lose the progress" } }
  return box
end

function windows.show_log(player)
  local window, log = { title = "Quests" }, progress.Log:of(player)
  for _, quest in ipairs(progress.active(player)) do window[#window + 1] = entry(player, quest, log.in_doubt == quest.name) end
  if #window == 0 then window[1] = { kind = "text", style = "faint", text = "You have no quests." } end
  local done = { kind = "box", scroll = 5 }
  for name in pairs(log and log.done or {}) do
    if quests[name] then done[#done + 1] = { kind = "text", style = "good", text = quests[name].label } end
  end
  window[#window + 1] = #done > 0 and { kind = "text", style = "heading", text = "Completed" }
  window[#window + 1] = #done > 0 and done
  patina.show(player, "log", window)
end

function windows.refresh(player)
  local panel = { place = "right" }
  for number, quest in ipairs(progress.active(player)) do
    if number <= max_tracked then panel[number] = add_goals({ kind = "box", quest.label }, player, quest) end
  end
  if #panel > 0 then patina.show(player, "tracker", panel) else patina.hide(player, "tracker") end
  if patina.shown(player, "log") then windows.show_log(player) end
end

return windows
