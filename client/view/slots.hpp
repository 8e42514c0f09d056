// The player's inventory: a row of cards along the bottom of the window.
#pragma once

#include "client/view/figure.hpp"
#include "client/view/sight.hpp"

namespace patina {

// The pixels of one card out of `slots`.
Rect slot_card(int slot, int slots, glm::ivec2 window);

// Such as "5 / 6".
std::string counters_of(const TypeLook& look, const Bundle& state);

void draw_slots(const Sight& sight, const Figures& figures, const ShownKeys& keys, Frame& frame);

}  // namespace patina
