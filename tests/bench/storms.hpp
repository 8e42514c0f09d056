// Sudden loads in the midst of steady play.
#pragma once

#include <memory>

#include "tests/bench/trial.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

// At least `items` items rust in one measured tick.
std::unique_ptr<Trial> rust_storm_trial(const Workload& workload);
// The latecomers all start to join within a second.
std::unique_ptr<Trial> join_storm_trial(const Workload& workload);
// The packs are reloaded once.
std::unique_ptr<Trial> reload_storm_trial(const Workload& workload);

}  // namespace patina
