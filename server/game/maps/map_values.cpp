#include "server/game/maps/map_values.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

Value read_value(const Reader& reader) {
  return std::visit(
      [&]<class Kind>(const Kind& value) -> Value {
        if constexpr (std::is_same_v<Kind, Node::Table> || std::is_same_v<Kind, Node::List>) {
          reader.reject("must be a number, a text, true or false: put a name with a dot in quotes");
          return false;
        } else {
          return value;
        }
      },
      reader.take_whole()->value);
}

}  // namespace

Result<> check_size(MapSize size) {
  if (std::max(size.width, size.height) <= MapSize::max_side &&
      std::int64_t{size.width} * size.height * size.floors <= Layout::max_tiles) {
    return {};
  }
  return fail("is too large: the limits are {} m a side and {} tiles in all", MapSize::max_side,
              Layout::max_tiles);
}

Area read_area(const Reader& reader, MapSize size) {
  const int x = reader["x"].whole(0, size.width - 1);
  const int y = reader["y"].whole(0, size.height - 1);
  return {x, y, reader["width"].whole(1, size.width - x, 1),
          reader["height"].whole(1, size.height - y, 1),
          reader["floor"].whole(0, size.floors - 1, 0)};
}

std::string read_zone_name(const Reader& reader) {
  const std::string name = reader.text();
  if (const auto valid = check_id(name); !valid && reader.is_text()) reader.reject(valid.error());
  return lower_case(name);
}

TypeId read_type_id(const Reader& reader, const Directory& types) {
  return static_cast<TypeId>(reader.reference(types).value_or(0));
}

Layout::Spawn read_spawn(const Reader& reader, const Directory& types) {
  if (reader.is_text()) return {read_type_id(reader, types)};
  Layout::Spawn spawn{read_type_id(reader["type"], types),
                      {.facing = Angle::from_degrees(reader["facing"].number({-360, 360}, 0))}};
  for (const Reader& item : reader["holds"].list())
    spawn.holds.push_back(read_type_id(item, types));
  spawn.holds_at = reader["holds"].where();
  spawn.fields_at = reader["fields"].where();
  for (const auto& [name, value] : reader["fields"].members())
    spawn.fields.emplace(name, read_value(value));
  return spawn;
}

Decoration read_decoration(const Content& content, const Reader& table, const Reader& model) {
  const float scale = read_float(table["scale"], model_sizes, 1);
  Decoration decoration{.at = {0, 0, read_float(table["height"], {0, 100}, 0)},
                        .degrees = read_float(table["facing"], model_turns, 0),
                        .scale = {scale, scale, scale},
                        .light = read_light(table["light"])};
  if (model || !decoration.light) decoration.model = read_model_id(content, model);
  return decoration;
}

}  // namespace patina
