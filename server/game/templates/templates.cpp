#include "server/game/templates/templates.hpp"

#include <array>
#include <bitset>

#include "common/space/tile_map.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

constexpr Color default_glyph_color{235, 235, 235};

using SpawnTables = std::array<SpawnTable, MapSize::max_floors>;

void read_template(Setup& setup, const Type& type, const Reader& reader) {
  if (reader["glyph"]) setup.look(type).glyph = reader["glyph"].glyph();
  setup.look(type).glyph_color = reader["glyph_color"].color(default_glyph_color);
  const double frequency = reader["frequency"].number(frequencies, 1);
  std::bitset<MapSize::max_floors> listed;
  for (const Reader& entry : reader["levels"].list()) {
    const auto level = static_cast<std::size_t>(entry.whole(0, MapSize::max_floors - 1));
    if (listed[level] || frequency == 0) continue;
    listed[level] = true;
    setup.world.write_resource<SpawnTables>()[level].add(type.id, frequency);
  }
}

}  // namespace

const SpawnTable& spawn_table(const Scope& scope, int level) {
  return scope.resource<SpawnTables>().at(static_cast<std::size_t>(level));
}

void add_templates(Setup& setup) {
  setup.world.add_resource<SpawnTables>();
  setup.each_type("",
                  [&](Type& type, const Reader& reader) { read_template(setup, type, reader); });
  add_property(setup.world, "glyph", {[](const World& world, EntityId id) -> std::optional<Value> {
                 const std::string& glyph =
                     world.resource<Catalog>().type(world.type_of(id).id).glyph;
                 if (glyph.empty()) return std::nullopt;
                 return glyph;
               }});
}

}  // namespace patina
