// The tasks and conditions that every tree may use.
#pragma once

#include "server/game/npcs/trees.hpp"

namespace patina {

// survey, move_to, go_to_slot, go_home, wander, wait, interact, press; found, health_below
void add_common_words(TreeWords& words);
// For a task: walks up to the place, near enough to use a slot there.
Progress go_to(Agent& agent, const Ground& goal);
}  // namespace patina
