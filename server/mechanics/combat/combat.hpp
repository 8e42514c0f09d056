// Whether a character is in a fight: it has lately attacked, or been hurt.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// A part. Only a character that has it is ever in combat.
struct CombatRules {
  Ticks ticks = 0;  // That an attack or a wound counts for.
  Ticks max_linger_ticks = 0;
};

// Raised when a character uses a weapon, takes up a lit explosive or harms another.
struct Attacked {
  EntityId attacker{};
};

// The first tick in which it is no longer in combat, unless more happens. It may have passed.
Tick combat_end(const World& world, EntityId id);
// Also true within the blast of a lit explosive.
bool is_in_combat(const World& world, EntityId id);
// As a wound does.
void enter_combat(World& world, EntityId id);

void add_combat(Setup& setup);

}  // namespace patina
