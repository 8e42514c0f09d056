// NPCs sleep, at no cost, while no player is near.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// It stays awake for a little while, and then for as long as a player is near.
void wake(World& world, EntityId npc);

void add_waking(Setup& setup);

}  // namespace patina
