// The player's inventory: a row of cards along the bottom of the window.
#pragma once

#include "client/view/controls.hpp"
#include "client/view/figure.hpp"
#include "client/view/sight.hpp"

namespace patina {

int slot_count(const Sight& sight);
// The pixels of one card out of `slots`.
Rect slot_card(int slot, int slots, glm::ivec2 window);
// The cards that hold an item.
std::vector<Clickable> slot_clickables(const Sight& sight, glm::ivec2 window);

void draw_slots(const Sight& sight, const Figures& figures, Frame& frame);

}  // namespace patina
