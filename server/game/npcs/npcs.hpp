// Characters that a behaviour tree steers. They act through the same inputs as players.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_npcs(Setup& setup);

}  // namespace patina
