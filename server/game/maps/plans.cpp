#include "server/game/maps/plans.hpp"

#include <algorithm>
#include <map>

#include "server/content/character_names.hpp"
#include "server/game/maps/map_values.hpp"

namespace patina {
namespace {

constexpr std::string_view built_in_marks = "#.@^~* ";
constexpr std::size_t max_zones_of_a_mark = 8;

// One floor. The first row is the one with the highest y.
struct Plan {
  Reader reader;
  std::vector<std::string> rows{};
};

struct Mark {
  std::optional<Layout::Spawn> spawn{};
  std::vector<std::string> zones{};
  std::vector<TileKind> tiles{};
  std::optional<Decoration> decoration{};
};

using Legend = std::map<char, Mark>;

Tile tile_marked(char mark) {
  if (mark == '#') return Tile::wall;
  if (mark == '^') return Tile::stairs_up;
  return mark == '~' ? Tile::air : Tile::open;
}

std::vector<Plan> split_into_rows(const Reader& reader) {
  std::vector<Plan> plans;
  for (const Reader& floor : reader.text_or_list(MapSize::max_floors)) {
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

Mark read_mark(const Content& content, const TileKinds& kinds, const Reader& reader) {
  const Directory& types = content.directory("type");
  if (reader.is_text()) return {read_spawn(reader, types)};
  Mark mark;
  for (const Reader& zone : reader["zone"].one_or_list(max_zones_of_a_mark))
    mark.zones.push_back(read_zone_name(zone));
  for (const Reader& tile : reader["tile"].one_or_list(TileStack::max_layers))
    mark.tiles.push_back(kinds.read(tile));
  if (reader["decoration"] || reader["light"])
    mark.decoration = read_decoration(content, reader, reader["decoration"]);
  if (reader["type"] || (mark.zones.empty() && mark.tiles.empty() && !mark.decoration))
    mark.spawn = read_spawn(reader, types);
  return mark;
}

Legend read_legend(const Content& content, const TileKinds& kinds, const Reader& reader) {
  Legend legend;
  for (const auto& [mark, name] : reader.members()) {
    if (mark.size() != 1 || built_in_marks.find(mark) != std::string_view::npos) {
      name.reject("a mark is one ASCII character, other than a space and those of #.@^~*");
    } else {
      legend[mark[0]] = read_mark(content, kinds, name);
    }
  }
  return legend;
}

MapSize read_size(const Reader& map, const std::vector<Plan>& plans) {
  if (plans.empty()) {
    const auto sides = map["size"].tuple(2);
    return {sides[0].whole(1, MapSize::max_side), sides[1].whole(1, MapSize::max_side),
            map["floors"].whole(1, MapSize::max_floors, 1)};
  }
  std::size_t width = 1;
  std::size_t height = 1;
  for (const Plan& plan : plans) {
    height = std::max(height, plan.rows.size());
    for (const std::string& row : plan.rows) width = std::max(width, row.size());
  }
  return {static_cast<int>(width), static_cast<int>(height), static_cast<int>(plans.size())};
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

Result<> put_mark(const Mark& mark, const Area& tile, TilePainter& painter, Layout& layout) {
  for (const std::string& zone : mark.zones) add_to_zone(zone, tile, layout);
  for (const TileKind& kind : mark.tiles)
    PATINA_TRY(painter.paint(tile.x, tile.y, tile.floor, kind));
  if (mark.decoration) {
    Decoration& decoration = layout.scenery.decorations.emplace_back(*mark.decoration);
    decoration.at = {static_cast<float>(tile.x) + 0.5F, static_cast<float>(tile.y) + 0.5F,
                     decoration.at.z};
    decoration.floor = tile.floor;
  }
  if (mark.spawn) {
    Ground& ground = layout.spawns.emplace_back(*mark.spawn).ground;
    ground = {{tile.x + 0.5, tile.y + 0.5}, tile.floor, ground.facing};
    if (layout.tiles.solid(tile.x, tile.y, tile.floor))
      return fail("a mark's type would stand in its own wall");
  }
  return {};
}

void draw(const Plan& plan, int floor, const Legend& legend, Layout& layout) {
  TilePainter painter(layout.tiles, layout.scenery.stacks);
  int y = layout.tiles.size().height;
  for (const std::string& row : plan.rows) {
    --y;
    for (int x = 0; x < std::ssize(row); ++x) {
      const char mark = row[static_cast<std::size_t>(x)];
      const Area tile{.x = x, .y = y, .floor = floor};
      if (mark != ' ') layout.tiles.set_tile(x, y, floor, tile_marked(mark));
      if (mark == '@') layout.starts.push_back(tile);
      if (mark == '*') layout.spawn_points.push_back({{x + 0.5, y + 0.5}, floor});
      if (legend.contains(mark)) {
        if (const auto applied = put_mark(legend.at(mark), tile, painter, layout); !applied)
          return plan.reader.reject(applied.error());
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

}  // namespace

std::optional<Layout> read_plans(const Content& content, const TileKinds& kinds,
                                 const Reader& map) {
  const std::vector<Plan> plans = split_into_rows(map["plan"]);
  const MapSize size = read_size(map, plans);
  if (const auto fits = check_size(size); !fits) {
    map.reject(fits.error());
    return std::nullopt;
  }
  Layout layout{.tiles = TileMap(size), .scenery = {kinds.looks()}};
  const Legend legend = read_legend(content, kinds, map["legend"]);
  for (int floor = 0; floor < size.floors; ++floor) {
    if (plans.empty()) {
      fill(layout.tiles, {0, 0, size.width, size.height, floor}, Tile::open);
    } else {
      draw(plans[static_cast<std::size_t>(floor)], floor, legend, layout);
    }
  }
  return layout;
}

}  // namespace patina
