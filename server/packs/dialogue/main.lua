-- On a player in a conversation.
local Talking = patina.component("Talking", { with = patina.nobody, node = "" }, { seen_by = "server" })

-- It has the player, who it talks to, the node's name and the choice's number.
patina.event("chosen")

local quest_states = { locked = true, new = true, active = true, ready = true, done = true }

local function read_amounts(table)
  local amounts = {}
  for type, count in pairs(table:members()) do
    amounts[#amounts + 1] = { type = count:reference("type", type), count = count:whole(1, 1000000) }
  end
  return amounts
end

local function read_node_name(data, nodes, usual)
  local name = data:text(usual)
  if name ~= "" and not nodes[name] then data:reject("there is no node '" .. name .. "'") end
  return name
end

local function read_choice(data, nodes)
  local when = data:at("when")
  local choice = {
    text = data:at("text"):text(),
    next = read_node_name(data:at("next"), nodes, ""),
    quest = when:at("quest"):exists() and when:at("quest"):reference("quest"),
    has = read_amounts(when:at("has")),
    takes = read_amounts(data:at("takes")),
    gives = read_amounts(data:at("gives")),
    effects = data:at("effects"):effects(),
  }
  local effects = data:at("effects")
  choice.starts = effects:at("start_quest"):exists() and effects:at("start_quest"):reference("quest")
  choice.finishes = effects:at("finish_quest"):exists() and effects:at("finish_quest"):reference("quest")
  -- Finishing may fail for want of room, and all else would then be had again and again.
  if choice.finishes then
    local others = #choice.takes + #choice.gives
    for name in pairs(effects:members()) do others = others + (name == "finish_quest" and 0 or 1) end
    if others > 0 then data:reject("finishes a quest, so put all else that it does in that quest's goals, rewards and effects") end
  end
  choice.state = choice.quest and when:at("is"):text()
  if choice.quest and when:at("is"):exists() and not quest_states[choice.state] then
    when:at("is"):reject("must be locked, new, active, ready or done")
  end
  return choice
end

local dialogues = {}
for name, data in pairs(patina.definitions("dialogue")) do
  local nodes = data:at("nodes"):members()
  local dialogue = {
    start = read_node_name(data:at("start"), nodes, "start"),
    portrait = data:at("portrait"):exists() and data:at("portrait"):reference("model"),
    nodes = {},
  }
  for node_name, node in pairs(nodes) do
    local choices, text = {}, node:at("text"):text()
    for number, choice in ipairs(node:at("choices"):list()) do choices[number] = read_choice(choice, nodes) end
    if #node_name > 64 or #text > 2000 or #choices > 32 then
      node:reject("may have a name of 64 bytes, a text of 2,000 and 32 choices")
    end
    dialogue.nodes[node_name] = { text = text, choices = choices }
  end
  dialogues[name] = dialogue
end

local by_type = {}

local function has_all(player, amounts)
  for _, amount in ipairs(amounts) do
    if patina.count(player, amount.type) < amount.count then return false end
  end
  return true
end

local function is_offered(player, choice)
  return has_all(player, choice.has) and (not choice.quest or patina.allows("quests:is", player, choice.quest, choice.state))
end

-- One who takes up an abandoned quest again has already paid, and been paid.
local function exchange_of(player, choice)
  if choice.starts and patina.allows("quests:was_abandoned", player, choice.starts) then return {}, {} end
  return choice.takes, choice.gives
end

-- These are nil once a reload has taken them away.
local function position_of(talking)
  local dialogue = talking.with and patina.alive(talking.with) and by_type[patina.get(talking.with, "type")]
  return dialogue, dialogue and dialogue.nodes[talking.node]
end

local function stop(player)
  Talking:remove(player)
  patina.hide(player, "talk")
end

-- A key names the node too, so a second click cannot choose for the next one.
local function show(player)
  local talking = Talking:of(player)
  local dialogue, node = position_of(talking)
  if not node then return stop(player) end
  local window = { title = patina.label(talking.with), near = talking.with,
    { kind = "box", flow = "row", dialogue.portrait and { kind = "image", model = dialogue.portrait, size = 5 }, node.text } }
  for number, choice in ipairs(node.choices) do
    if is_offered(player, choice) then
      local takes = exchange_of(player, choice)
      window[#window + 1] = { kind = "button", key = talking.node .. " " .. number, text = choice.text, enabled = has_all(player, takes) }
    end
  end
  if #window == 1 then window[2] = { kind = "button", key = "end", text = "Goodbye." } end
  if not patina.show(player, "talk", window) then stop(player) end
end

local function choose(player, speaker, node_name, number, choice)
  if not is_offered(player, choice) then return nil, "that has changed: look again" end
  local operations, takes, gives = {}, exchange_of(player, choice)
  for _, amount in ipairs(takes) do operations[#operations + 1] = { "take", player, amount.type, amount.count } end
  for _, amount in ipairs(gives) do operations[#operations + 1] = { "give", player, amount.type, amount.count } end
  local done, reason = patina.allows("chosen", player, speaker, node_name, number)
  if done and choice.starts then done, reason = patina.allows("quests:may_start", player, choice.starts) end
  if done and choice.finishes and not patina.allows("quests:is", player, choice.finishes, "ready") then
    done, reason = nil, "that quest is not ready"
  end
  if done then done, reason = patina.transact(operations) end
  if not done then return nil, reason end
  local talking = Talking:of(player)
  talking.node = choice.next
  choice.effects:apply(player, speaker)
  if choice.finishes and patina.alive(player) and patina.allows("quests:is", player, choice.finishes, "ready") then
    -- The player has been told why it failed.
    if Talking:of(player) then talking.node = node_name end
    return
  end
  patina.emit("chosen", player, speaker, node_name, number)
end

patina.on("clicked", function(player, _, key)
  if key == "end" then return stop(player) end
  local talking, number = Talking:of(player), tonumber(key:match("%d+$"))
  local _, node = position_of(talking)
  local _, reason = choose(player, talking.with, talking.node, number, node.choices[number])
  if patina.alive(player) and Talking:of(player) then show(player) end
  return nil, reason
end)

patina.on("dismissed", function(player) Talking:remove(player) end)

for type, data in pairs(patina.parts("dialogue")) do
  by_type[type] = dialogues[data:reference("dialogue")]
  patina.verb(type, "talk", "Talk", function(player, speaker)
    Talking:add(player, { with = speaker, node = by_type[type].start })
    show(player)
  end)
end

function on_script_loaded()
  for player in patina.query():with(Talking):rows():each() do
    if patina.shown(player, "talk") then show(player) else Talking:remove(player) end
  end
end
