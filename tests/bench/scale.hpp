// What ten times a load costs.
#pragma once

#include "common/result.hpp"
#include "tests/bench/figures.hpp"
#include "tests/bench/options.hpp"

namespace patina {

// A group of figures for each load that is asked for. For instructions it runs the same command
// again under callgrind.
Result<Figures> measure_scale(const BenchOptions& request);

}  // namespace patina
