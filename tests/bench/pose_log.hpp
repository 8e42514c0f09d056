// Where the players of a crowd really were in the last ticks. The server's process writes it, and
// the bots' holds their mirrors against it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "common/tick.hpp"
#include "proto/wire/pose.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

struct PoseLog {
  // A longer lag is reported as this.
  static constexpr Ticks max_lag = 64;
  // Room for the server to go on while a bot is reading.
  static constexpr Ticks depth = 4 * max_lag;

  [[nodiscard]] std::span<const EntityId> players() const { return {ids.data(), count}; }

  [[nodiscard]] const Pose& at(Tick tick, std::size_t player) const {
    return poses[row_of(tick)][player];
  }
  Pose& at(Tick tick, std::size_t player) { return poses[row_of(tick)][player]; }

  // The ticks up to `seen` in which the player was not in this pose, since it last was. A pose from
  // after `seen` has no lag, and may be rough, as the viewer may have jumped away by then.
  [[nodiscard]] Ticks lag(std::size_t player, Pose held, Tick seen, bool is_far) const {
    Tick tick = std::min(logged.load(), seen + max_lag);
    while (seen - tick < max_lag && !shows(held, at(tick, player), is_far || tick > seen))
      tick = tick - 1;
    return std::max<Ticks>(seen - tick, 0);
  }

  // Farther away, a pose is sent to a 16th of a metre.
  static bool shows(Pose held, Pose truth, bool is_far) {
    return held == truth || (is_far && held == nudged(truth, roughly(nudge_to(truth))));
  }

  static std::size_t row_of(Tick tick) { return static_cast<std::size_t>(raw(tick) % depth); }

  std::size_t count = 0;
  std::array<EntityId, Workload::max_crowd> ids{};
  std::array<std::array<Pose, Workload::max_crowd>, depth> poses{};
  std::atomic<Tick> logged{};  // Stored before any of that tick's deltas is sent.
  std::atomic<Tick> sent{};    // Stored once they are sent, or with the sending thread.
};

}  // namespace patina
