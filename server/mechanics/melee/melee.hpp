// Items and bare hands that are swung, and hit all that is in a box before their user.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// From the middle of its user. 0 for what cannot be swung.
double melee_reach(const Scope& scope, EntityId weapon);

void add_melee(Setup& setup);

}  // namespace patina
