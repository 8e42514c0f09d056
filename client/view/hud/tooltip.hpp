// All that a player may want to know of an item.
#pragma once

#include "client/view/frame.hpp"
#include "client/view/view_context.hpp"

namespace patina {

// Above `pixel`, or below it near the window's top.
void draw_tooltip(const ViewContext& context, const Mirrored& item, glm::vec2 pixel, Frame& frame);

// Beside `area`, and with what the player wears or holds in the item's stead, to compare.
void draw_comparing_tooltip(const ViewContext& context, const Mirrored& item, Rect area,
                            Frame& frame);

}  // namespace patina
