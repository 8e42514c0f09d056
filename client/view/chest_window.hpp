// The window of the container that the player has open: its grid, and each item on its footprint.
#pragma once

#include <optional>
#include <vector>

#include "client/view/controls.hpp"
#include "client/view/figure.hpp"
#include "client/view/sight.hpp"

namespace patina {

// Null if there is none.
const Mirrored* open_chest(const Sight& sight);
// Where each of its items is in the window, and each of the player's own.
std::vector<Clickable> chest_clickables(const Sight& sight, const Mirrored& chest,
                                        glm::ivec2 window);
void draw_chest_window(const Sight& sight, const Mirrored& chest, const Figures& figures,
                       std::optional<glm::vec2> cursor, Frame& frame);

}  // namespace patina
