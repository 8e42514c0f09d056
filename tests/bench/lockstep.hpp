// The field with its server and bots in one thread, on a manual clock and a lossless network. The
// same workload always plays out the same way.
#pragma once

#include <cstdint>

#include "common/result.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

// Sums over the ticks after the warm-up.
struct LockstepTally {
  Ticks ticks = 0;
  std::uint64_t sent_bytes = 0;
  std::uint64_t allocations = 0;  // In the server's ticks.
  std::uint64_t mod_calls = 0;
  std::uint64_t shots = 0;
  std::uint64_t hash = 0;  // Of the world at the end.
};

// Under callgrind, it turns instrumentation on after the warm-up, and collection for each of the
// server's ticks.
Result<LockstepTally> play_in_lockstep(const Workload& workload);

struct FanOutComparison {
  // The median wall time of `replicate`, which includes sealing.
  Time one_thread{};
  Time all_threads{};
  double speedup = 0;            // The median of the ticks' ratios.
  std::uint64_t sent_bytes = 0;  // By each.
};

// Plays the same game on one thread and on the workload's, tick by tick in turn. It fails unless
// both send the same bytes.
Result<FanOutComparison> compare_fan_outs(const Workload& workload);

}  // namespace patina
