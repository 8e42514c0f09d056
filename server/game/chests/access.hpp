// Whether a character may touch an item. Every request asks afresh, up to the item's root holder.
#pragma once

#include "server/ecs/world.hpp"

namespace patina {

// It is one's own, or in the open container, or on the ground in reach. The error tells nothing of
// an item that the character cannot see.
Result<> check_access(const World& world, EntityId who, EntityId item);

// Whether it may put things into that holder. Gives what would hold them, which for a stash is its
// own storage.
Result<EntityId> accessible_holder(const World& world, EntityId who, EntityId holder);

// It carries or wears it, at any depth, and not in a stash.
bool is_belonging(const World& world, EntityId who, EntityId item);

}  // namespace patina
