// Keeps NPCs apart. After each tick's steps, those that are nearer than their `spacing` step aside.
// Characters do not block each other, so who gives way to whom decides what a crowd looks like:
//
// - Of two that close in on one enemy, the one behind gives way, and the other only shifts around
//   the enemy. So they fan out, and queue in a corridor.
// - Any other that walks gives way to the side, but never stops, so nobody can block a passage.
// - One that stands gives way only to another that stands.
// - One that is at its claimed slot never does.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// After the brains have been read.
void add_separation(Setup& setup);

}  // namespace patina
