// Containers that a character opens: chests and stashes with the interact key, and bags by request.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// EntityId::none if it has none open.
EntityId open_container_of(const Scope& scope, EntityId who);
// The same, but none also if that has just come to be out of its reach.
EntityId usable_container_of(const World& world, EntityId who);

// Whether it is a chest, a stash or a bag.
bool is_openable(const World& world, EntityId id);
// It closes the one that was open before.
Result<> open_container(World& world, EntityId who, EntityId container);
void close_container(World& world, EntityId who);

void add_chests(Setup& setup);

}  // namespace patina
