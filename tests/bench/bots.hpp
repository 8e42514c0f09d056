// The bots' side of the benchmark, which runs in its own process on the server's orders.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "client/bot/swarm.hpp"
#include "tests/bench/trial.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

// Means over the measured time.
struct BotFigures {
  double bytes_per_client_second = 0;
  double bytes_per_mover_update = 0;
  double visible_movers = 0;
  double visible_items = 0;
  // Of all the bots together.
  double shots_per_second = 0;
  double reloads_per_second = 0;
  double drops_per_second = 0;
  double pick_ups_per_second = 0;
  double swings_per_second = 0;
  double throws_per_second = 0;
  double deaths_per_second = 0;
  double cpu_share = 0;  // Of one core.
};

struct BotView {
  EntityId avatar{};  // None for a bot that was dropped.
  std::size_t entities = 0;
  std::uint64_t digest = 0;
};

// What the two processes share. The rest is written before the stage that needs it is stored.
struct BotBoard {
  enum class Stage : std::uint8_t {
    wait,
    join,     // For the light bots, who then play until the halt.
    warm_up,  // Join, take in the first view, and play until the world has its steady state.
    measure,
    halt,  // Fill in `figures`, and stand still with every input acknowledged.
  };

  std::atomic<Stage> ordered{};
  std::atomic<Stage> done{};
  // After the halt. Each fills in `views` and `dropped`.
  std::atomic<int> shows_ordered{};
  std::atomic<int> shows_done{};
  Address server{};

  BotFigures figures{};
  std::array<BotView, SwarmOptions::max_count> views{};
  std::size_t dropped = 0;
  std::atomic<std::size_t> light_bots_playing{};
  std::atomic<std::uint64_t> light_turns_skipped{};
  std::atomic<Time> light_bots_cpu{};  // Of their process, so far.
};

// Returns only if it fails.
Result<> run_bots(const Workload& workload, Trial& trial, BotBoard& board);

}  // namespace patina
