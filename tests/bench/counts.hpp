// What a tick costs in bytes, allocations and instructions, which unlike times repeat.
#pragma once

#include "common/result.hpp"
#include "tests/bench/figures.hpp"
#include "tests/bench/options.hpp"

namespace patina {

// For the instructions it runs the same command again under callgrind, and fails if that run
// differs.
Result<Figures> take_counts(const BenchOptions& request);

}  // namespace patina
