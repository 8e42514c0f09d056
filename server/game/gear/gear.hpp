// What is worn or attached modifies its holder's stats.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// What a character wears modifies these stats on the item in its hands, if that has them, in place
// of the character's own. They must be read at each use, as no event tells of their changes.
void pass_to_held_items(Setup& setup, std::initializer_list<const char*> stats);

void add_gear(Setup& setup);

}  // namespace patina
