// Characters that lie where they died, and then start again.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Raised once it stands at a start again.
struct Respawned {
  EntityId id{};
};

void add_respawn(Setup& setup);

}  // namespace patina
