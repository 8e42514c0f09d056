// Which enemy an NPC has in mind: the nearest that it sees, or one that it saw or felt lately.
#pragma once

#include "server/game/npcs/mind.hpp"

namespace patina {

// Of a type that it fights, alive, and not of its own team.
bool is_hostile(const World& world, EntityId npc, EntityId other);

// Drops an enemy that is gone, dead or long out of sight.
void recall_enemy(Agent& agent);
void look_for_enemies(Agent& agent);
// Now.
bool sees_enemy(const Agent& agent);

void notice(Mind& mind, EntityId enemy, Tick now);

}  // namespace patina
