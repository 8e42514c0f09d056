// A run through a map: exits to the next level, the goal that wins it, and the new run after that.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_runs(Setup& setup);

}  // namespace patina
