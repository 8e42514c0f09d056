// Gives each player a colour of its own, which it keeps.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_own_colors(Setup& setup);

}  // namespace patina
