#include <map>
#include <optional>

#include "common/text.hpp"
#include "server/content/character_names.hpp"
#include "server/game/maps/dungeon.hpp"
#include "server/game/maps/layout.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr std::string_view built_in_marks = "#.@^~* ";
constexpr std::size_t max_zones_of_a_mark = 8;
constexpr std::size_t max_listed_zones = 1024;

// One floor, drawn with a character for each tile. The first row is the one with the highest y.
struct Plan {
  Reader reader;
  std::vector<std::string> rows{};
};

struct Mark {
  std::optional<Layout::Spawn> spawn{};
  std::vector<std::string> zones{};
};

using Legend = std::map<char, Mark>;

std::string read_zone_name(const Reader& reader) {
  const std::string name = reader.text();
  if (const auto valid = check_id(name); !valid && reader.is_text()) reader.reject(valid.error());
  return lower_case(name);
}

// A type's name, or a table with more. The place is left to the caller.
Layout::Spawn read_spawn(const Reader& reader, const Directory& types) {
  const auto type = [&](const Reader& name) {
    return static_cast<TypeId>(name.reference(types).value_or(0));
  };
  if (reader.is_text()) return {type(reader)};
  Layout::Spawn spawn{type(reader["type"]),
                      {.facing = Angle::from_degrees(reader["facing"].number({-360, 360}, 0))}};
  for (const Reader& item : reader["holds"].list()) spawn.holds.push_back(type(item));
  spawn.holds_at = reader["holds"].where();
  return spawn;
}

Tile tile_marked(char mark) {
  if (mark == '#') return Tile::wall;
  if (mark == '^') return Tile::stairs_up;
  return mark == '~' ? Tile::air : Tile::open;
}

std::vector<Plan> read_plans(const Reader& reader) {
  std::vector<Plan> plans;
  for (const Reader& floor :
       reader.is_text() ? std::vector{reader} : reader.list(MapSize::max_floors)) {
    std::vector<std::string> rows{""};
    for (const char mark : floor.text()) {
      if (mark == '\n') rows.emplace_back();
      if (mark != '\n' && mark != '\r') rows.back() += mark;
    }
    if (rows.back().find_first_not_of(' ') == std::string::npos) rows.pop_back();
    plans.push_back({floor, std::move(rows)});
  }
  return plans;
}

Mark read_mark(const Reader& reader, const Directory& types) {
  if (reader.is_text() || !reader["zone"]) return {read_spawn(reader, types)};
  Mark mark;
  if (reader["type"]) mark.spawn = read_spawn(reader, types);
  for (const Reader& zone : reader["zone"].is_list() ? reader["zone"].list(max_zones_of_a_mark)
                                                     : std::vector{reader["zone"]})
    mark.zones.push_back(read_zone_name(zone));
  return mark;
}

// A row of marks is one area.
void add_to_zone(const std::string& name, const Area& tile, Layout& layout) {
  Layout::ZoneArea* last = layout.zones.empty() ? nullptr : &layout.zones.back();
  if (last != nullptr && last->name == name && last->area.floor == tile.floor &&
      last->area.y == tile.y && last->area.x + last->area.width == tile.x) {
    ++last->area.width;
  } else {
    layout.zones.push_back({name, tile});
  }
}

Legend read_legend(const Reader& reader, const Directory& types) {
  Legend legend;
  for (const auto& [mark, name] : reader.members()) {
    if (mark.size() != 1 || built_in_marks.find(mark) != std::string_view::npos) {
      name.reject("a mark is one ASCII character, other than a space and those of #.@^~*");
    } else {
      legend[mark[0]] = read_mark(name, types);
    }
  }
  return legend;
}

bool check_size(const Reader& map, MapSize size) {
  if (std::max(size.width, size.height) <= MapSize::max_side &&
      std::int64_t{size.width} * size.height * size.floors <= Layout::max_tiles) {
    return true;
  }
  map.reject(fmt::format("is too large: the limits are {} m a side and {} tiles in all",
                         MapSize::max_side, Layout::max_tiles));
  return false;
}

std::optional<MapSize> read_size(const Reader& map, const std::vector<Plan>& plans) {
  std::size_t width = 1;
  std::size_t height = 1;
  for (const Plan& plan : plans) {
    height = std::max(height, plan.rows.size());
    for (const std::string& row : plan.rows) width = std::max(width, row.size());
  }
  MapSize size{static_cast<int>(width), static_cast<int>(height), static_cast<int>(plans.size())};
  if (plans.empty()) {
    const auto sides = map["size"].tuple(2);
    size = {sides[0].whole(1, MapSize::max_side), sides[1].whole(1, MapSize::max_side),
            map["floors"].whole(1, MapSize::max_floors, 1)};
  }
  return check_size(map, size) ? std::optional(size) : std::nullopt;
}

void draw(const Plan& plan, int floor, const Legend& legend, Layout& layout) {
  int y = layout.tiles.size().height;
  for (const std::string& row : plan.rows) {
    --y;
    for (int x = 0; x < std::ssize(row); ++x) {
      const char mark = row[static_cast<std::size_t>(x)];
      if (mark != ' ') layout.tiles.set_tile(x, y, floor, tile_marked(mark));
      if (mark == '@') layout.starts.push_back({.x = x, .y = y, .floor = floor});
      if (mark == '*') layout.spawn_points.push_back({{x + 0.5, y + 0.5}, floor});
      if (legend.contains(mark)) {
        const auto& [spawn, zones] = legend.at(mark);
        for (const std::string& zone : zones)
          add_to_zone(zone, {.x = x, .y = y, .floor = floor}, layout);
        if (!spawn) continue;
        Ground& ground = layout.spawns.emplace_back(*spawn).ground;
        ground = {{x + 0.5, y + 0.5}, floor, ground.facing};
      } else if (built_in_marks.find(mark) == std::string_view::npos) {
        // Only a plan's first fault is reported, and all before it is ASCII: a byte for each
        // column.
        return plan.reader.reject(
            fmt::format("{} in row {}, column {} is not in the legend",
                        name_character(row.substr(static_cast<std::size_t>(x))),
                        layout.tiles.size().height - y, x + 1));
      }
    }
  }
}

Area read_area(const Reader& reader, MapSize size) {
  const int x = reader["x"].whole(0, size.width - 1);
  const int y = reader["y"].whole(0, size.height - 1);
  return {x, y, reader["width"].whole(1, size.width - x, 1),
          reader["height"].whole(1, size.height - y, 1),
          reader["floor"].whole(0, size.floors - 1, 0)};
}

bool is_open(const TileMap& tiles, const Area& area) {
  bool open = true;
  each_tile(area, [&](int x, int y) { open = open && !tiles.solid(x, y, area.floor); });
  return open;
}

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

Layout read_drawn(const Reader& map, const Directory& types) {
  const std::vector<Plan> plans = read_plans(map["plan"]);
  const auto size = read_size(map, plans);
  if (!size) return {};
  Layout layout{TileMap(*size)};
  const Legend legend = read_legend(map["legend"], types);
  for (int floor = 0; floor < size->floors; ++floor) {
    if (plans.empty()) {
      fill(layout.tiles, {0, 0, size->width, size->height, floor}, Tile::open);
    } else {
      draw(plans[static_cast<std::size_t>(floor)], floor, legend, layout);
    }
  }
  for (const auto& [key, tile] :
       {std::pair{"walls", Tile::wall}, {"air", Tile::air}, {"stairs", Tile::stairs_up}}) {
    for (const Reader& area : map[key].list()) fill(layout.tiles, read_area(area, *size), tile);
  }
  if (!plans.empty() || map["air"] || map["stairs"]) join_floors(map, layout.tiles);
  read_starts(map, layout);
  read_spawns(map, types, layout);
  for (const Reader& zone : map["zones"].list(max_listed_zones))
    layout.zones.push_back({read_zone_name(zone["name"]), read_area(zone, *size)});
  return layout;
}

int squares_over(int tiles, int side) { return (tiles + side - 1) / side; }

void copy_chunks(const TileMap& from, TileMap& to, int first_column, int first_floor) {
  constexpr int side = TileMap::chunk_side;
  const auto [width, height, floors] = from.size();
  for (int floor = 0; floor < floors; ++floor) {
    each_tile({0, 0, squares_over(width, side), squares_over(height, side)}, [&](int x, int y) {
      to.set_chunk({first_column + x, y, first_floor + floor}, from.chunk({x, y, floor}));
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
  if (!check_size(map, size)) return;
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

Layout read_floors(const Reader& map, const Directory& types, std::uint64_t seed) {
  const Reader dungeon = map["dungeon"];
  const auto generate = [&] { return generate_dungeon(read_dungeon(dungeon, types), seed); };
  if (dungeon && (map["plan"] || map["size"])) {
    if (map["hidden"].is_given())
      map["hidden"].reject("cannot be chosen: drawn floors are open, and a dungeon's are hidden");
    Layout layout = read_drawn(map, types);
    append_levels(map, generate(), layout);
    return layout;
  }
  Layout layout = dungeon ? generate() : read_drawn(map, types);
  layout.levels = {.area = {0, 0, layout.tiles.size().width, layout.tiles.size().height},
                   .hidden = map["hidden"].flag(static_cast<bool>(dungeon)),
                   .generated = static_cast<bool>(dungeon)};
  return layout;
}

}  // namespace

Layout read_layout(const Reader& map, const Directory& types, std::uint64_t seed) {
  Layout layout = read_floors(map, types, seed);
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
