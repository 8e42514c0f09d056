#include "server/game/maps/read_layout.hpp"

#include "server/game/maps/dungeon.hpp"
#include "server/game/maps/map_scenery.hpp"
#include "server/game/maps/map_values.hpp"
#include "server/game/maps/plans.hpp"
#include "server/game/maps/tiled_layout.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// Gives each flight of stairs its top, and checks that there is somewhere to fall to.
void join_floors(const Reader& map, TileMap& tiles) {
  const auto [width, height, floors] = tiles.size();
  for (int floor = 0; floor < floors; ++floor) {
    each_tile({0, 0, width, height}, [&](int x, int y) {
      const Tile tile = tiles.tile(x, y, floor);
      const auto reject = [&](std::string_view why) {
        map.reject(fmt::format("at ({}, {}) on floor {}, {}", x, y, floor, why));
      };
      if (tile == Tile::air && tiles.solid(x, y, floor - 1))
        reject("there is nothing open to fall to");
      if (tile != Tile::stairs_up) return;
      if (tiles.tile(x, y, floor + 1) != Tile::open)
        return reject("the stairs need open ground above them");
      tiles.set_tile(x, y, floor + 1, Tile::stairs_down);
    });
  }
}

void read_starts(const Reader& map, Layout& layout) {
  const MapSize size = layout.tiles.size();
  if (!std::ranges::all_of(layout.starts, [&](auto& at) { return is_open(layout.tiles, at); })) {
    map["walls"].reject("one covers a start in the plan");
  }
  for (const Reader& start : map["starts"].list()) {
    layout.starts.push_back(read_area(start, size));
    if (!is_open(layout.tiles, layout.starts.back())) start.reject("has a wall in it");
  }
  if (!layout.starts.empty()) return;
  layout.starts.push_back({size.width / 2, size.height / 2});
  if (!is_open(layout.tiles, layout.starts.back())) {
    map["starts"].reject("is missing, and the middle of the map is not open");
  }
}

void read_spawns(const Reader& map, const Directory& types, Layout& layout) {
  for (const Layout::Spawn& spawn : layout.spawns) {
    if (!check_ground(layout.tiles, spawn.ground))
      map["walls"].reject("one covers a mark in the plan");
  }
  for (const Ground& point : layout.spawn_points) {
    if (!check_ground(layout.tiles, point)) map["walls"].reject("one covers a spawn point");
  }
  for (const Reader& spawn : map["spawns"].list()) {
    constexpr Range side{0, MapSize::max_side};
    const auto at = spawn["at"].tuple(2);
    Ground& ground = layout.spawns.emplace_back(read_spawn(spawn, types)).ground;
    ground.at = {at[0].number(side), at[1].number(side)};
    ground.floor = spawn["floor"].whole(0, layout.tiles.size().floors - 1, 0);
    if (const auto open = check_ground(layout.tiles, ground); !open)
      spawn["at"].reject(open.error());
  }
}

Layout read_drawn(const MapSources& sources, const Definition& definition) {
  const Reader map = sources.content->read(definition);
  std::optional<Layout> drawn;
  if (!map["file"]) {
    drawn = read_plans(*sources.content, *sources.tile_kinds, map);
  } else if (sources.from_files.contains(definition.name)) {
    drawn = sources.from_files.at(definition.name);
  }
  if (!drawn) {
    // Its other keys cannot be judged.
    std::ignore = map.take_whole();
    return {};
  }
  Layout layout = std::move(*drawn);
  const MapSize size = layout.tiles.size();
  read_paint(*sources.content, *sources.tile_kinds, map, layout);
  for (const auto& [key, tile] :
       {std::pair{"walls", Tile::wall}, {"air", Tile::air}, {"stairs", Tile::stairs_up}}) {
    for (const Reader& area : map[key].list()) fill(layout.tiles, read_area(area, size), tile);
  }
  if (map["plan"] || map["file"] || map["paint"] || map["air"] || map["stairs"])
    join_floors(map, layout.tiles);
  read_starts(map, layout);
  read_spawns(map, sources.content->directory("type"), layout);
  for (const Reader& zone : map["zones"].list(Layout::max_listed_zones))
    layout.zones.push_back({read_zone_name(zone["name"]), read_area(zone, size)});
  return layout;
}

int squares_over(int tiles, int side) { return (tiles + side - 1) / side; }

void copy_chunks(const TileMap& from, TileMap& to, int first_column, int first_floor) {
  constexpr int side = TileMap::chunk_side;
  const auto [width, height, floors] = from.size();
  for (int floor = 0; floor < floors; ++floor) {
    each_tile({0, 0, squares_over(width, side), squares_over(height, side)}, [&](int x, int y) {
      to.set_chunk({first_column + x, y, first_floor + floor}, from.chunk({x, y, floor}));
      to.set_styles({first_column + x, y, first_floor + floor}, from.styles({x, y, floor}));
    });
  }
}

// The drawn floors keep their coordinates.
void append_levels(const Reader& map, Layout dungeon, Layout& layout) {
  const MapSize drawn = layout.tiles.size();
  const MapSize level = dungeon.tiles.size();
  const int column = squares_over(drawn.width + Layout::gap_metres, TileMap::chunk_side);
  const int east = column * TileMap::chunk_side;
  const MapSize size{east + level.width, std::max(drawn.height, level.height),
                     drawn.floors + level.floors};
  if (size.floors > MapSize::max_floors) {
    return map["dungeon"]["levels"].reject(
        fmt::format("makes {} floors with those that are drawn, and the limit is {}", size.floors,
                    MapSize::max_floors));
  }
  if (const auto fits = check_size(size); !fits) return map.reject(fits.error());
  TileMap tiles(size);
  copy_chunks(layout.tiles, tiles, 0, 0);
  copy_chunks(dungeon.tiles, tiles, column, drawn.floors);
  layout.tiles = std::move(tiles);
  layout.levels = {drawn.floors, {east, 0, level.width, level.height}, true, true};

  const auto moved = [&](Ground ground) {
    ground.at.x += east;
    ground.floor += drawn.floors;
    return ground;
  };
  for (Area start : dungeon.starts) {
    start.x += east;
    start.floor += drawn.floors;
    layout.starts.push_back(start);
  }
  for (Layout::Spawn& spawn : dungeon.spawns) {
    spawn.ground = moved(spawn.ground);
    layout.spawns.push_back(std::move(spawn));
  }
  for (const Ground& point : dungeon.spawn_points) layout.spawn_points.push_back(moved(point));
}

Layout read_floors(const MapSources& sources, const Definition& definition, std::uint64_t seed) {
  const Reader map = sources.content->read(definition);
  const Directory& types = sources.content->directory("type");
  const Reader dungeon = map["dungeon"];
  const auto generate = [&] { return generate_dungeon(read_dungeon(dungeon, types), seed); };
  if (dungeon && (map["plan"] || map["size"] || map["file"])) {
    if (map["hidden"].is_given())
      map["hidden"].reject("cannot be chosen: drawn floors are open, and a dungeon's are hidden");
    Layout layout = read_drawn(sources, definition);
    append_levels(map, generate(), layout);
    return layout;
  }
  Layout layout = dungeon ? generate() : read_drawn(sources, definition);
  if (dungeon) layout.scenery.tile_looks = sources.tile_kinds->looks();
  layout.levels = {.area = {0, 0, layout.tiles.size().width, layout.tiles.size().height},
                   .hidden = map["hidden"].flag(static_cast<bool>(dungeon)),
                   .generated = static_cast<bool>(dungeon)};
  return layout;
}

}  // namespace

void read_map_files(Setup& setup) {
  auto& sources = setup.world.add_resource<MapSources>();
  sources.content = &setup.content;
  const TileKinds& kinds = sources.tile_kinds.emplace(setup);
  for (const Definition& definition : setup.content.all("map")) {
    const Reader file = setup.content.read(definition)["file"];
    if (auto layout = file ? read_tiled(setup, kinds, file, sources.files) : std::nullopt)
      sources.from_files.emplace(definition.name, std::move(*layout));
  }
}

Layout read_layout(const MapSources& sources, const Definition& definition, std::uint64_t seed) {
  const Reader map = sources.content->read(definition);
  Layout layout = read_floors(sources, definition, seed);
  read_floor_looks(*sources.content, *sources.tile_kinds, map, layout);
  const Levels& levels = layout.levels;
  const int blocks = squares_over(levels.area.width, Layout::block_side) *
                     squares_over(levels.area.height, Layout::block_side) *
                     (layout.tiles.size().floors - levels.first);
  if (levels.hidden && blocks > Layout::max_hidden_blocks) {
    map.reject(fmt::format("is too large to be hidden: the limit is {0} squares of {1} x {1} m",
                           Layout::max_hidden_blocks, Layout::block_side));
  }
  if (map["team"]) {
    layout.team = map["team"].text();
    if (const auto valid = check_id(layout.team); !valid) map["team"].reject(valid.error());
  }
  return layout;
}

}  // namespace patina
