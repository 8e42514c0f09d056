// The standard fight, in which players also move, split, craft and trade, and items keep rusting.
#pragma once

#include <memory>

#include "tests/bench/trial.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

std::unique_ptr<Trial> item_load_trial(const Workload& workload);

}  // namespace patina
