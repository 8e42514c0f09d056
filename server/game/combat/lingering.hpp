// A character whose client leaves during a fight stays in the world until that is over.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// For a player whose client has left. Unless it is in combat, this is `leave`.
void leave_after_combat(World& world, EntityId player);

void add_lingering(Setup& setup);

}  // namespace patina
