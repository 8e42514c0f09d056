// Measures the real server, with bots in another process, and checks what they end up seeing.
#pragma once

#include <cstddef>

#include "tests/bench/crowd.hpp"
#include "tests/bench/tick_loop.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

// The tick thread's CPU time.
struct Phases {
  Time receive{};
  Time simulate{};
  Time replicate{};
  Time flush{};
  Time save{};
};

struct GameFigures {
  Timing timing{};
  Phases phases{};  // Summed over the measured ticks.
  CrowdFigures crowd{};
  double rss_mb = 0;
  std::size_t npcs_awake = 0;
  std::size_t dropped = 0;
  std::size_t mismatches = 0;
};

Result<GameFigures> measure_game(const Workload& workload);

}  // namespace patina
