// Items that are used up bit by bit, and have effects on their user: food, ammunition and maps.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_supplies(Setup& setup);

}  // namespace patina
