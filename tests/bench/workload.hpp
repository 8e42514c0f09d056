// What one run of the benchmark is asked to do.
#pragma once

#include <cstddef>
#include <cstdint>

#include "client/core/network_simulator.hpp"
#include "common/tick.hpp"

namespace patina {

struct Workload {
  enum class Kind : std::uint8_t {
    steady,
    crowd,
    rust_storm,
    join_storm,
    reload_storm,
    item_load,
    soak
  };

  static constexpr int max_items = 5'000'000;
  static constexpr int max_npcs = 100'000;
  static constexpr std::size_t max_crowd = 1000;
  static constexpr double max_seconds = 600;
  static constexpr double max_soak_seconds = 4 * 3600;

  Kind kind = Kind::steady;
  std::size_t players = 1000;
  std::size_t light_bots = 0;  // Among those.
  std::size_t items = 100'000;
  std::size_t npcs = 1000;
  bool distant_npcs = false;  // They stand at the field's edge, and not among the players.
  double seconds = 10;
  bool standing = false;  // The players join and then do nothing.
  TickRate rate{};
  int threads = 1;
  std::size_t client_bytes_per_second = 0;
  NetworkConditions network{};  // For the full bots.

  [[nodiscard]] std::size_t full_bots() const { return players - light_bots; }
  // Those who join only during the measurement.
  [[nodiscard]] std::size_t latecomers() const {
    return kind == Kind::join_storm ? players / 2 : 0;
  }
};

}  // namespace patina
