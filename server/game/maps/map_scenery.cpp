#include "server/game/maps/map_scenery.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/maps/map_values.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

MoodId read_mood_id(const Content& content, const Reader& reader) {
  return static_cast<MoodId>(reader.reference(content.directory("mood")).value_or(0));
}

std::optional<TileLookId> read_usual(const TileKinds& kinds, const Reader& table, const char* key,
                                     Tile tile) {
  if (!table[key]) return std::nullopt;
  const TileKind kind = kinds.read(table[key]);
  if (kind.tile.value_or(Tile::open) != tile)
    table[key].reject(fmt::format("must be a tile with kind = \"{}\"", key));
  return kind.look;
}

// What a floor has already stays.
void read_looks_of(const Content& content, const TileKinds& kinds, const Reader& table,
                   std::span<FloorLook> floors) {
  const Reader tiles = table["tiles"];
  const FloorLook usual{{},
                        read_usual(kinds, tiles, "open", Tile::open),
                        read_usual(kinds, tiles, "low_wall", Tile::low_wall),
                        read_usual(kinds, tiles, "wall", Tile::wall)};
  std::vector<MoodId> moods;
  const Reader given = table["mood"];
  for (const Reader& mood : given.text_or_list(MapSize::max_floors))
    moods.push_back(read_mood_id(content, mood));
  for (std::size_t number = 0; number < floors.size(); ++number) {
    FloorLook& floor = floors[number];
    if (!floor.mood && !moods.empty()) floor.mood = moods[std::min(number, moods.size() - 1)];
    for (const auto part : {&FloorLook::open, &FloorLook::low_wall, &FloorLook::wall}) {
      if (!(floor.*part)) floor.*part = usual.*part;
    }
  }
}

void read_zone_moods(const Content& content, const Reader& table, Layout& layout) {
  for (const auto& [name, reader] : table.members()) {
    if (!reader) continue;
    const MoodId mood = read_mood_id(content, reader);
    const std::size_t before = layout.scenery.mood_areas.size();
    for (const auto& [zone, area] : layout.zones) {
      if (zone == lower_case(name))
        layout.scenery.mood_areas.push_back(
            {mood, area.x, area.y, area.width, area.height, area.floor});
    }
    if (layout.scenery.mood_areas.size() == before) reader.reject("the map has no such zone");
  }
}

}  // namespace

void read_paint(const Content& content, const TileKinds& kinds, const Reader& map, Layout& layout) {
  const MapSize size = layout.tiles.size();
  TilePainter painter(layout.tiles, layout.scenery.stacks);
  for (const Reader& entry : map["paint"].list()) {
    const Area area = read_area(entry, size);
    const TileKind kind = kinds.read(entry["tile"]);
    each_tile(area, [&](int x, int y) {
      if (const auto painted = painter.paint(x, y, area.floor, kind); !painted)
        entry.reject(painted.error());
    });
  }
  for (const Reader& entry : map["decorations"].list()) {
    Decoration& decoration =
        layout.scenery.decorations.emplace_back(read_decoration(content, entry, entry["model"]));
    const auto at = entry["at"].tuple(2);
    decoration.at.x = read_float(at[0], {0, static_cast<double>(size.width)});
    decoration.at.y = read_float(at[1], {0, static_cast<double>(size.height)});
    decoration.floor = entry["floor"].whole(0, size.floors - 1, 0);
  }
}

void read_floor_looks(const Content& content, const TileKinds& kinds, const Reader& map,
                      Layout& layout) {
  Scenery& scenery = layout.scenery;
  scenery.floors.resize(static_cast<std::size_t>(layout.tiles.size().floors));
  if (layout.levels.generated) {
    read_looks_of(content, kinds, map["dungeon"],
                  std::span(scenery.floors).subspan(static_cast<std::size_t>(layout.levels.first)));
  }
  read_looks_of(content, kinds, map, scenery.floors);
  read_zone_moods(content, map["zone_moods"], layout);
  if (scenery.decorations.size() > Decoration::max_count ||
      scenery.mood_areas.size() > MoodArea::max_count) {
    map.reject(fmt::format("may have {} decorations, and {} rectangles with moods",
                           Decoration::max_count, MoodArea::max_count));
  }
}

}  // namespace patina
