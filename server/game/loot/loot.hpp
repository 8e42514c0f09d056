// Making loot: in chests and characters, at spawn points, and where something dies.
#pragma once

#include "server/game/loot/tables.hpp"

namespace patina {

// Draws from the table into the entity or, if that has no inventory, onto the ground where it is.
// What does not fit lies beside it. Gives the new stacks.
std::vector<EntityId> make_loot(World& world, LootTableId table, EntityId where);

// For a fresh entity that is to start without its type's loot.
void withhold_loot(World& world, EntityId id);

void add_loot(Setup& setup);

}  // namespace patina
