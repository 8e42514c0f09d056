// Fighting with guns and melee weapons, for behaviour trees: the task `attack`, and the conditions
// `enemy`, `sees_enemy`, `armed` and `slot_ammo`.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_npc_combat(Setup& setup);

}  // namespace patina
