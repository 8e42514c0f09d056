// The simulation's own console commands. All the arguments outlive the console's use.
#pragma once

#include "server/sim/console/console.hpp"

namespace patina {

class Content;

// spawn, give, player, despawn, teleport, condition, count
void add_entity_commands(Console& console, World& world, const Content& content);
// get, set, expect, show
void add_field_commands(Console& console, World& world);
void add_input_command(Console& console, World& world);
// audit, hash, schedule, status
void add_world_commands(Console& console, const World& world);
void add_step_command(Console& console, Simulation& simulation, bool manual_clock);

}  // namespace patina
