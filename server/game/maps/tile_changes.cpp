#include "server/game/maps/tile_changes.hpp"

#include <algorithm>

#include "server/game/audits.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/bodies.hpp"

namespace patina {
namespace {

// On the world: the tiles that differ from the map's own.
struct ChangedTiles {
  // On a generated level it counts from the first level's corner, which an edit may move.
  struct Entry {
    int x = 0;
    int y = 0;
    int floor = 0;
    bool is_on_level = false;
    bool is_wall = false;

    static Fields fields() {
      constexpr Range side{0, MapSize::max_side};
      return {field<&Entry::x>(1, "x").within(side), field<&Entry::y>(2, "y").within(side),
              field<&Entry::floor>(3, "floor").within(map_floors),
              field<&Entry::is_on_level>(4, "on_level"), field<&Entry::is_wall>(5, "wall")};
    }
  };

  std::vector<Entry> list{};

  static Fields fields() {
    return {list_field<&ChangedTiles::list>(234, "changed_tiles", Audience::server)};
  }
};

using Entry = ChangedTiles::Entry;

Area area_of(const Levels& levels, const Entry& entry) {
  return {.x = entry.x + (entry.is_on_level ? levels.area.x : 0),
          .y = entry.y,
          .floor = entry.floor + (entry.is_on_level ? levels.first : 0)};
}

// With its edges.
bool touches(const Area& tile, const Ground& place) {
  return place.floor == tile.floor && std::abs(place.at.x - tile.x - 0.5) <= 0.5 &&
         std::abs(place.at.y - tile.y - 0.5) <= 0.5;
}

// By the map alone.
Result<> check_change(const World& world, const Area& at, bool to_wall) {
  const auto& tiles = world.resource<TileMap>();
  const Tile before = tiles.tile(at.x, at.y, at.floor);
  if (before == Tile::none)
    return fail("({}, {}) on floor {} is outside the map", at.x, at.y, at.floor);
  if (before != Tile::open && before != Tile::wall)
    return fail("stairs, low walls and open edges cannot be changed");
  if (!to_wall) return {};
  if (tiles.tile(at.x, at.y, at.floor + 1) == Tile::air)
    return fail("things fall there from above");
  const auto& map = world.resource<OpenMap>();
  const auto is_in = [&](const Area& start) { return start.contains(at.x, at.y, at.floor); };
  if (std::ranges::any_of(map.starts, is_in)) return fail("players start there");
  if (std::ranges::any_of(map.spawns, [&](const auto& spawn) { return touches(at, spawn.ground); }))
    return fail("the map spawns something there");
  return {};
}

bool is_in_the_way(const World& world, EntityId id, const Area& tile) {
  const Ground& place = *on_ground(world, id);
  if (place.floor != tile.floor || world.part<Body>(id) == nullptr) return touches(tile, place);
  const Outline body = outline_of(world, id);
  return std::abs(body.centre.x - tile.x - 0.5) < body.half.x + 0.5 - 1e-6 &&
         std::abs(body.centre.y - tile.y - 0.5) < body.half.y + 0.5 - 1e-6;
}

Result<> check_clear(const World& world, const Area& tile) {
  EntityId first = EntityId::none;
  world.resource<Grid>().each_near(
      {tile.x + 0.5, tile.y + 0.5}, Body::max_side_metres, [&](EntityId id) {
        if ((first == EntityId::none || id < first) && is_in_the_way(world, id, tile)) first = id;
      });
  if (first == EntityId::none) return {};
  return fail("{} is in the way", label_of(world, first));
}

void audit_tiles(const World& world, Faults& faults) {
  const auto* changed = world.find<ChangedTiles>(the_world);
  if (changed == nullptr) return;
  for (const Entry& entry : changed->list) {
    const Area at = area_of(world.resource<OpenMap>().levels, entry);
    if (world.resource<TileMap>().solid(at.x, at.y, at.floor) != entry.is_wall)
      faults.push_back(
          fmt::format("the change to the tile ({}, {}) is not in the map", at.x, at.y));
  }
}

}  // namespace

Result<> change_tile(World& world, int x, int y, int floor, Tile tile) {
  const Area at{.x = x, .y = y, .floor = floor};
  const bool to_wall = tile == Tile::wall;
  if (world.resource<TileMap>().tile(x, y, floor) == tile) return {};
  PATINA_TRY(check_change(world, at, to_wall));
  if (to_wall) PATINA_TRY(check_clear(world, at));

  const Levels& levels = world.resource<OpenMap>().levels;
  auto& list = world.write<ChangedTiles>(the_world).list;
  // There are two kinds, so a second change undoes the first.
  if (std::erase_if(list, [&](const Entry& entry) { return area_of(levels, entry) == at; }) == 0) {
    if (list.size() >= max_changed_tiles)
      return fail("{} tiles may differ from the map", max_changed_tiles);
    const bool on_level = levels.generate(floor);
    list.push_back({on_level ? x - levels.area.x : x, y, on_level ? floor - levels.first : floor,
                    on_level, to_wall});
  }
  if (list.empty()) world.remove<ChangedTiles>(the_world);

  auto& tiles = world.write_resource<TileMap>();
  tiles.set_tile(x, y, floor, tile);
  const ChunkPlace chunk{x / TileMap::chunk_side, y / TileMap::chunk_side, floor};
  auto& changed = world.write_resource<ChangedChunks>();
  changed.by_number[tiles.chunk_number(chunk)] = {chunk, ++changed.latest};
  // Nobody could see that they were there.
  for (const EntityId away : to_wall ? world.all_with<Away>() : std::vector<EntityId>()) {
    if (is_in_the_way(world, away, at))
      std::ignore = teleport(world, away, pick_start(world, floor));
  }
  return {};
}

void apply_tile_changes(World& world) {
  if (!world.has<ChangedTiles>(the_world)) return;
  const Levels& levels = world.resource<OpenMap>().levels;
  auto& tiles = world.write_resource<TileMap>();
  std::vector<Entry> kept;
  for (const Entry& entry : world.get<ChangedTiles>(the_world).list) {
    const Area at = area_of(levels, entry);
    if (levels.generate(at.floor) != entry.is_on_level || !check_change(world, at, entry.is_wall) ||
        tiles.solid(at.x, at.y, at.floor) == entry.is_wall) {
      continue;
    }
    tiles.set_tile(at.x, at.y, at.floor, entry.is_wall ? Tile::wall : Tile::open);
    kept.push_back(entry);
  }
  kept.empty() ? world.remove<ChangedTiles>(the_world)
               : void(world.write<ChangedTiles>(the_world).list = std::move(kept));
}

void forget_changes_to_levels(World& world) {
  if (!world.has<ChangedTiles>(the_world)) return;
  const Levels& levels = world.resource<OpenMap>().levels;
  std::erase_if(world.write<ChangedTiles>(the_world).list,
                [&](const Entry& entry) { return levels.include(area_of(levels, entry).floor); });
}

void add_tile_changes(Setup& setup) {
  setup.world.declare<ChangedTiles>(is_the_world);
  setup.world.add_resource<ChangedChunks>();
  add_audit(setup.world, audit_tiles);
}

}  // namespace patina
