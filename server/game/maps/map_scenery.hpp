// The keys of a map that say how it looks and sounds.
#pragma once

#include "server/game/maps/layout.hpp"
#include "server/game/scenery/tile_kinds.hpp"

namespace patina {

// `paint` and `decorations`, on the drawn floors.
void read_paint(const Content& content, const TileKinds& kinds, const Reader& map, Layout& layout);

// `tiles`, `mood` and `zone_moods`, once the layout has all its floors and zones.
void read_floor_looks(const Content& content, const TileKinds& kinds, const Reader& map,
                      Layout& layout);

}  // namespace patina
