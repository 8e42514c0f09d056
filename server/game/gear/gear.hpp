// What is worn or attached modifies its holder's stats.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_gear(Setup& setup);

}  // namespace patina
