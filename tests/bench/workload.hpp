// What one run of the benchmark is asked to do.
#pragma once

#include <cstddef>

#include "common/tick.hpp"

namespace patina {

struct Workload {
  static constexpr int max_items = 5'000'000;
  static constexpr int max_npcs = 100'000;
  static constexpr double max_seconds = 600;
  static constexpr TickRate rate{};

  std::size_t players = 1000;
  std::size_t items = 100'000;
  std::size_t npcs = 1000;
  bool distant_npcs = false;  // They stand at the field's edge, and not among the players.
  double seconds = 10;
  bool standing = false;  // The players join and then do nothing.
};

}  // namespace patina
