// Floors that are drawn as text, with a character for each tile.
#pragma once

#include <optional>

#include "server/game/maps/layout.hpp"
#include "server/game/scenery/tile_kinds.hpp"

namespace patina {

// From a map's `plan` and `legend`, or else its `size`, all open. None if it is too large.
std::optional<Layout> read_plans(const Content& content, const TileKinds& kinds, const Reader& map);

}  // namespace patina
