// The tasks and conditions with which NPCs wear, craft, store and trade. They ask through the same
// requests as players do.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_npc_items(Setup& setup);

}  // namespace patina
