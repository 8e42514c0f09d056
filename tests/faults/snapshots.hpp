// Checks that a world is rebuilt unchanged from its snapshot, as each file of a recording needs.
#pragma once

#include "server/sim/simulation.hpp"

namespace patina {

// The error names the first entity that differs, and its fields.
Result<> check_snapshot(const Simulation& simulation, SimOptions options);

}  // namespace patina
