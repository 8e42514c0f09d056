// Items with a fuse, which burns wherever the item goes.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_explosives(Setup& setup);

}  // namespace patina
