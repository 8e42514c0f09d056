-- Clears the ruin, and sets it up for a round.

local Fitting = patina.component("Fitting", {}, { seen_by = "server" })
local Monster = patina.component("Monster", {}, { seen_by = "server" })
local Place = patina.component("Place")

local function read(part, fields_of)
  local by_type = {}
  for type, data in pairs(patina.parts(part)) do by_type[type] = fields_of(data) end
  return by_type
end

local caches = read("cache", function(data) return data:at("loot"):reference("loot") end)
local gates = read("gate", function(data) return { is_locked = data:at("is_locked"):flag() } end)
local nests = read("nest", function(data)
  return { monster = data:at("monster"):reference("type"), holds = data:at("holds"):exists() and data:at("holds"):reference("type") }
end)

local ruin = {}

function ruin.empty(holder)
  for _, item in ipairs(patina.carried(holder)) do
    ruin.empty(item)
    patina.despawn(item)
  end
end

local function all(query)
  local list = {}
  for entity in query:rows():each() do list[#list + 1] = entity end
  return list
end

local function clear()
  for _, entity in ipairs(all(patina.query():with(Place))) do
    local is_loose = patina.alive(entity) and Place:of(entity).on_ground and patina.get(entity, "portable")
    if is_loose and patina.in_zone(entity, "ruin") or patina.alive(entity) and Monster:of(entity) then
      ruin.empty(entity)
      patina.despawn(entity)
    end
  end
end

function ruin.reset()
  clear()
  for _, fitting in ipairs(all(patina.query():with(Fitting))) do
    local type, place = patina.get(fitting, "type"), Place:of(fitting)
    if caches[type] then
      ruin.empty(fitting)
      patina.loot(caches[type], fitting)
    elseif gates[type] then
      patina.set(fitting, "open", false)
      if gates[type].is_locked then patina.set(fitting, "locked", true) end
    elseif nests[type] then
      local monster = patina.spawn(nests[type].monster, place.x, place.y, place.floor)
      if nests[type].holds then patina.give(monster, nests[type].holds) end
    end
  end
end

return ruin
