// Locks on chests and doors, which open for whoever carries the key.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

bool is_locked(const Scope& scope, EntityId object);

// Whether `unlock` would succeed. Both do for what is not locked.
Result<> check_key(const World& world, EntityId who, EntityId object);
Result<> unlock(World& world, EntityId who, EntityId object);

// Before the features that ask.
void add_locks(Setup& setup);

}  // namespace patina
