// Characters that lie where they died, and then start again.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_respawn(Setup& setup);

}  // namespace patina
