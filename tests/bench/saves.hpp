// What saving and loading the field cost, by the wall clock.
#pragma once

#include <string>

#include "common/result.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

// As one line of JSON.
Result<std::string> measure_saves(const Workload& workload);

}  // namespace patina
