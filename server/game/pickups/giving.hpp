// Making an item in someone's inventory.
#pragma once

#include "common/result.hpp"
#include "server/ecs/world.hpp"

namespace patina {

// A fresh item, placed as a pick-up would be, but never in another stack. Without room, or if a
// veto forbids it, nothing is created.
Result<EntityId> give(World& world, EntityId holder, TypeId type);

}  // namespace patina
