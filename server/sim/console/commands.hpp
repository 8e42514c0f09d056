// The simulation's own console commands. All the arguments outlive the console's use.
#pragma once

#include "server/sim/console/console.hpp"

namespace patina {

class Content;

// spawn, give, player, despawn, teleport, condition, count, total. The last is not reserved.
void add_entity_commands(Console& console, World& world, const Content& content);
// get, set, expect, show
void add_field_commands(Console& console, World& world);
// characters, prune, travel. They are not reserved: a mod's command of such a name takes its place.
void add_character_commands(Console& console, World& world);
void add_input_command(Console& console, World& world);
// It is not reserved either.
void add_request_command(Console& console, World& world);
// audit, hash, roll, schedule, mods, status, loot. The last is not reserved.
void add_world_commands(Console& console, const World& world);
// step, reload
void add_simulation_commands(Console& console, Simulation& simulation, bool manual_clock);

// type
void add_identity_properties(World& world);
// Those of every layer, and some that are kept free, so that no mod's command can be displaced.
std::vector<std::string> reserved_commands();

}  // namespace patina
