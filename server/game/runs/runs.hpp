// A run through a map: exits to the next level, the goal that wins it, and the new run after that.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Whether it is a goal, or an exit other than one back to the start.
bool leads_onward(const Scope& scope, EntityId id);

void add_runs(Setup& setup);

}  // namespace patina
