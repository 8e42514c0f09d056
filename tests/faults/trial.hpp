// One seed of the fault simulator: the real server, saver and clients in one thread, on a seeded
// network, disk and clock.
#pragma once

#include <cstdint>

#include "tests/faults/arena.hpp"
#include "tests/faults/requester.hpp"

namespace patina {

struct TrialOptions {
  std::uint64_t seed = 1;
  Ticks ticks = 25'000;  // That the server runs.
  std::size_t clients = 8;
  Plant plant = Plant::none;
  bool replays = false;  // Each life of the server is recorded, and run again.
};

// What the trials have been through.
struct Tally {
  std::uint64_t ticks = 0;
  std::uint64_t client_ticks = 0;  // In the game.
  std::uint64_t crashes = 0;
  std::uint64_t crashes_in_commits = 0;
  std::uint64_t power_cuts = 0;
  std::uint64_t commits = 0;
  std::uint64_t failed_commits = 0;
  std::uint64_t removed_files = 0;
  std::uint64_t reloads = 0;
  std::uint64_t cut_offs = 0;
  std::uint64_t healings = 0;
  std::uint64_t pick_ups = 0;
  std::uint64_t replayed_ticks = 0;
  RequestTally requests;  // With every verb of the catalog.
  Counts events;          // With goods, by kind.
};

// The error starts with the seed and the tick.
Result<> run_trial(const TrialOptions& options, Tally& tally);

}  // namespace patina
