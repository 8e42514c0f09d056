// Spawn protection: no attack harms a character that has just arrived, until it attacks or for a
// short time.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// For one who has been taken to a start, as by an exit. It does nothing for one who is in combat.
void protect_arrival(World& world, EntityId id);
// For a character that the console has put at a spot of its choosing. If it has only just joined,
// it is then as unprotected as one that the console's `player` puts there.
void end_newcomer_protection(World& world, EntityId id);

void add_protection(Setup& setup);

}  // namespace patina
