// The player's inventory: a row of cards along the bottom of the window.
#pragma once

#include "client/view/models/render_model.hpp"
#include "client/view/view_context.hpp"

namespace patina {

int slot_count(const ViewContext& context);
// The pixels of one card out of `slots`.
Rect slot_card(int slot, int slots, glm::ivec2 window);
// The item on the card under that pixel, or null.
const Mirrored* item_on_card(const ViewContext& context, glm::vec2 pixel, glm::ivec2 window);

void draw_slots(const ViewContext& context, const RenderModels& render_models, Frame& frame);

}  // namespace patina
