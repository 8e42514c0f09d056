// The player's floor from above, as far as the client has been sent it, with a glyph for each
// thing.
#pragma once

#include "client/view/scene/visible_set.hpp"

namespace patina {

// A floor of up to this many tiles a side is shown whole. A larger one scrolls.
inline constexpr int minimap_tiles = 48;
// The nearest are shown.
inline constexpr std::size_t max_glyphs = 128;

void draw_minimap(const ViewContext& context, const VisibleSet& visible, Frame& frame);

}  // namespace patina
