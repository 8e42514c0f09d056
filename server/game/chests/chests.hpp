// Containers that a character opens with the interact key, to take items out and put them in.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_chests(Setup& setup);

}  // namespace patina
