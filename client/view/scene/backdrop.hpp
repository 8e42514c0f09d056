// What is behind the menus while there is no game: blocks on a floor, ever rustier toward the
// right.
#pragma once

#include "client/view/frame.hpp"

namespace patina {

void draw_backdrop(Frame& frame);

}  // namespace patina
