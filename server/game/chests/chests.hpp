// Containers that a character opens with the interact key, to take items out and put them in.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// EntityId::none if it has none open.
EntityId open_container_of(const Scope& scope, EntityId who);

void add_chests(Setup& setup);

}  // namespace patina
