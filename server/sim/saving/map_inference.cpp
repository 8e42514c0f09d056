#include "server/sim/saving/map_inference.hpp"

#include <map>

#include "server/game/items/inventory.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"
#include "server/sim/saving/spawn_inference.hpp"

namespace patina {
namespace {

bool leads_onward(const World& world, EntityId id) {
  return world.part<LeadsOnward>(id) != nullptr;
}

constexpr int chunk_side = TileMap::chunk_side;
// Of levels that follow drawn floors.
constexpr int least_x = (Layout::gap_metres / chunk_side + 1) * chunk_side;

// A monster or an object, which unlike an item or a player stays on the level that it was made for.
struct Resident {
  EntityId id{};
  Ground place{};
};

std::vector<Resident> find_residents(const World& world, std::span<const Placing> placings) {
  std::vector<Resident> residents;
  for (const Placing& placing : placings) {
    const auto* ground = std::get_if<Ground>(&placing.location);
    if (ground == nullptr || world.part<Item>(placing.id) != nullptr ||
        world.type_of(placing.id).id == world.resource<PlayerRules>().type) {
      continue;
    }
    if (ground->floor >= 0 && ground->floor < MapSize::max_floors && ground->at.x >= 0 &&
        ground->at.x <= MapSize::max_side) {
      residents.push_back({placing.id, *ground});
    }
  }
  return residents;
}

// The exits, the goal and the entrance of the generated levels.
std::vector<Layout::Spawn> find_landmarks(const World& world) {
  const auto& map = world.resource<OpenMap>();
  std::vector<Layout::Spawn> landmarks = map.spawns;
  std::erase_if(landmarks, [&](const Layout::Spawn& spawn) {
    return spawn.by_chance || !map.levels.generate(spawn.ground.floor);
  });
  return landmarks;
}

// Unless the dungeon itself was edited, its landmarks are all off by the same floors and chunks.
std::optional<LevelPlacement> place_by_landmarks(const World& world,
                                                 const std::vector<Resident>& residents) {
  const LevelPlacement now = level_placement(world);
  const std::vector<Layout::Spawn> landmarks = find_landmarks(world);
  std::map<std::pair<int, int>, std::size_t> votes;
  for (const Layout::Spawn& landmark : landmarks) {
    for (const auto& [id, place] : residents) {
      if (world.type_of(id).id != landmark.type || place.at.y != landmark.ground.at.y) continue;
      const int floor = now.floor + place.floor - landmark.ground.floor;
      const int x = now.x + tile_of(place.at.x) - tile_of(landmark.ground.at.x);
      if (x % chunk_side == 0 && (floor == 0 ? x == 0 : floor > 0 && x >= least_x))
        ++votes[{floor, x}];
    }
  }
  const auto best = std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second);
  // One alone may be chance.
  if (best == votes.end() || best->second < std::min<std::size_t>(2, landmarks.size()))
    return std::nullopt;
  return LevelPlacement{.floor = best->first.first, .x = best->first.second};
}

// Every level has an exit or the goal, far east of the drawn floors if there are any.
std::optional<LevelPlacement> place_by_exits(const World& world,
                                             const std::vector<Resident>& residents) {
  const LevelPlacement now = level_placement(world);
  const int drawn_width =
      now.count > 0 ? now.x - Layout::gap_metres : world.resource<TileMap>().size().width;
  std::optional<int> first;
  for (const auto& [id, place] : residents) {
    if (!leads_onward(world, id)) continue;
    if (now.count > 0 && now.floor == 0 && place.floor == 0) return LevelPlacement{};
    if (place.floor > 0 && place.at.x >= std::max(least_x, drawn_width))
      first = std::min(first.value_or(place.floor), place.floor);
  }
  if (!first) return std::nullopt;
  int west = MapSize::max_side;
  int east = 0;
  for (const auto& [id, place] : residents) {
    if (place.floor < *first || place.at.x < least_x) continue;
    west = std::min(west, tile_of(place.at.x));
    east = std::max(east, tile_of(place.at.x));
  }
  const bool fits =
      now.floor > 0 && west >= now.x && east < now.x + world.resource<OpenMap>().levels.area.width;
  return LevelPlacement{.floor = *first, .x = fits ? now.x : west / chunk_side * chunk_side};
}

// What each level has in the place of a landmark, or else is taken to have had.
std::vector<SavedMap::LevelSpawn> infer_level_spawns(const World& world, int populated) {
  std::vector<SavedMap::LevelSpawn> spawns;
  for (const Layout::Spawn& landmark : find_landmarks(world)) {
    const int level = landmark.ground.floor - world.resource<OpenMap>().levels.first;
    if (level >= populated) continue;
    const std::vector<EntityId> there = entities_on_tile(world, landmark.ground);
    const auto has_its_type = [&](EntityId id) { return world.type_of(id).id == landmark.type; };
    const auto other = std::ranges::find_if(there, std::bind_front(leads_onward, std::cref(world)));
    const bool differs = other != there.end() && std::ranges::none_of(there, has_its_type);
    spawns.push_back({(differs ? world.type_of(*other) : world.type(landmark.type)).name, level});
  }
  return spawns;
}

}  // namespace

LevelPlacement infer_levels(const World& world, std::span<const Placing> placings,
                            bool has_same_packs) {
  const LevelPlacement now = level_placement(world);
  if (has_same_packs && now.count == 0) return {};
  const std::vector<Resident> residents = find_residents(world, placings);
  auto levels = has_same_packs ? now : place_by_landmarks(world, residents);
  if (!levels) levels = place_by_exits(world, residents);
  if (!levels) return {};
  levels->count = 0;
  for (const auto& [id, place] : residents) {
    if (place.at.x >= levels->x)
      levels->count = std::max(levels->count, place.floor - levels->floor + 1);
  }
  return levels->count > 0 ? *levels : LevelPlacement{};
}

SavedMap infer_saved_map(const World& world, const LevelPlacement& levels, const SaveSchema& schema,
                         bool has_same_packs, std::vector<std::string>& warnings) {
  return {levels, first_drawn_start(world),
          infer_made_spawns(world, schema, has_same_packs, warnings),
          infer_level_spawns(world, levels.count)};
}

}  // namespace patina
