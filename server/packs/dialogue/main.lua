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
      window[#window + 1] =
        { kind = "button", key = talking.node .. " " .. number, text = choice.text, enabled = has_all(player, choice.takes) }
    end
  end
  if #window == 1 then window[2] = { kind = "button", key = "end", text = "Goodbye." } end
  if not patina.show(player, "talk", window) then stop(player) end
end

local function choose(player, speaker, node_name, number, choice)
  if not is_offered(player, choice) then return nil, "that has changed: look again" end
  local operations = {}
  for _, amount in ipairs(choice.takes) do operations[#operations + 1] = { "take", player, amount.type, amount.count } end
  for _, amount in ipairs(choice.gives) do operations[#operations + 1] = { "give", player, amount.type, amount.count } end
  local done, reason = patina.allows("chosen", player, speaker, node_name, number)
  if done then done, reason = patina.transact(operations) end
  if not done then return nil, reason end
  Talking:of(player).node = choice.next
  choice.effects:apply(player, speaker)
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
