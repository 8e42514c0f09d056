// Rarities, and the affixes that rare items roll: modifiers with a word for the item's name.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// For a fresh item. `rarity` is a number in the content. What stacks gets no affixes.
void roll_affixes(World& world, EntityId item, std::size_t rarity);

void add_affixes(Setup& setup);

}  // namespace patina
