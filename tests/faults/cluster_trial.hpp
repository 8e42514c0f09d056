// One seed of the fault simulator with three worlds: two that last, and a machine that runs one
// transient world after another.
#pragma once

#include "tests/faults/trial.hpp"

namespace patina {

// Its events are the kinds of fault and of journey. The error starts with the seed and the tick.
Result<> run_cluster_trial(const TrialOptions& options, Tally& tally);
// Those that `--cover` asks for.
std::vector<std::string> cluster_events();

}  // namespace patina
