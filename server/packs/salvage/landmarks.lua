-- Finds what the map has put somewhere, so that no script holds a coordinate.

local Landmark = patina.component("Landmark", {}, { seen_by = "server" })
local Place = patina.component("Place")
local all = patina.query():with(Landmark):component_read(Place)

local landmarks = {}

-- The one that is nearest to an entity, and how far east and north of that it is. `wanted` is a type or a test.
function landmarks.nearest(wanted, entity)
  local suits = type(wanted) == "function" and wanted or function(landmark) return patina.is(landmark, wanted) end
  local from = Place:of(entity)
  local best, east, north
  for landmark, place in all:rows():each() do
    local x, y = place.x - from.x, place.y - from.y
    if (not best or x * x + y * y < east * east + north * north) and suits(landmark) then
      best, east, north = landmark, x, y
    end
  end
  return best, east, north
end

-- Just south of it.
function landmarks.go_to(type, entity)
  local place = Place:of((landmarks.nearest(type, entity)))
  return patina.teleport(entity, place.x, place.y - 1.6, place.floor)
end

return landmarks
