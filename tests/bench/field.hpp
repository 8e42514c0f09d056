// The benchmark's world: an open field of items, with the players in an arena at its centre.
#pragma once

#include <memory>

#include "server/sim/simulation.hpp"
#include "tests/bench/workload.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {

// Items lie at one density, so more of them widen the field and change nothing near the arena.
Result<std::unique_ptr<Simulation>> create_field(const Workload& workload, TempFolder& pack);

}  // namespace patina
