// The values that several of a map's keys share.
#pragma once

#include <string>

#include "server/content/content.hpp"
#include "server/game/maps/layout.hpp"

namespace patina {

Result<> check_size(MapSize size);
Area read_area(const Reader& reader, MapSize size);
std::string read_zone_name(const Reader& reader);
TypeId read_type_id(const Reader& reader, const Directory& types);
// A type's name, or a table with more. The place is left to the caller.
Layout::Spawn read_spawn(const Reader& reader, const Directory& types);
// `model` is a member of the table. The place is left to the caller.
Decoration read_decoration(const Content& content, const Reader& table, const Reader& model);

}  // namespace patina
