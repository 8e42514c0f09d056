// Carries the state of `run_once` and `on_timer` through reloads and restarts. It is saved with the
// world, so it agrees with what the systems have done.
#pragma once

#include "server/script/mod.hpp"

namespace patina {

void add_condition_states(Setup& setup);

// Once the scripts are loaded: each system goes on where the last of its name left off. One that is
// added later starts afresh, as it would have without the reload.
void resume_conditions(World& world);

// For a system that is added; one that is removed; and a script that leaves its entity.
void track_condition(const Mod& mod, const Script& script, const Scheduled& system);
void release_condition(const Mod& mod, const Script& script, const Scheduled& system);
void forget_conditions(const Mod& mod, const Script& script);

}  // namespace patina
