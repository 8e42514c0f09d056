// Measures the real server, with bots in another process, and checks what they end up seeing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tests/bench/bots.hpp"
#include "tests/bench/floor.hpp"
#include "tests/bench/tick_loop.hpp"
#include "tests/bench/trial.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

struct GameFigures {
  Timing timing{};
  // Over the measured ticks.
  double mean_players = 0;
  DatagramRate sent{};
  DatagramRate received{};
  double light_bots_cpu_share = 0;
  std::uint64_t light_turns_skipped = 0;
  std::uint64_t mod_calls = 0;
  // When they ended.
  double rss_mb = 0;
  double peak_rss_mb = 0;
  std::size_t npcs_awake = 0;
  std::size_t dead_players = 0;

  BotFigures bots{};
  std::size_t dropped = 0;
  std::size_t mismatches = 0;
};

Result<GameFigures> measure_game(const Workload& workload, Trial& trial);
// The standard world of the same size, in a process of its own, so that it leaves nothing behind.
Result<GameFigures> measure_standard_game(Workload workload);

}  // namespace patina
