// Taking items from the ground and from pads, by walking over them or with the interact key.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// A fresh item, equipped or stored as a pick-up would be. Without room, nothing is created.
Result<EntityId> give(World& world, EntityId holder, TypeId type);

void add_pickups(Setup& setup);

}  // namespace patina
