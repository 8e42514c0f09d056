// Sets up items and inventories.
#pragma once

#include "server/game/items/moves.hpp"

namespace patina {

void add_items(Setup& setup);

}  // namespace patina
