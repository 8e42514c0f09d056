// Spawn protection: no attack harms a character that has just arrived, until it attacks or for a
// short time.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// For one who has been taken to a start, as by an exit. It does nothing for one who is in combat.
void protect_arrival(World& world, EntityId id);

void add_protection(Setup& setup);

}  // namespace patina
