// Which moment of the server's world to draw, running smoothly although deltas arrive unevenly.
#pragma once

#include <cmath>
#include <optional>

#include "client/core/trail.hpp"
#include "common/tick.hpp"

namespace patina {

class ServerClock {
 public:
  void hear(Tick tick, Time now, TickRate rate) {
    constexpr double jump_seconds = 0.5;
    constexpr double pull = 0.05;
    const double heard = static_cast<double>(tick) - to_seconds(now) * rate.per_second;
    if (!offset_ || std::abs(heard - *offset_) > jump_seconds * rate.per_second) offset_ = heard;
    *offset_ += (heard - *offset_) * pull;
  }

  // A tick with a fraction, a little behind the newest heard.
  [[nodiscard]] double drawn_tick(Time now, TickRate rate) const {
    return offset_.value_or(0) + to_seconds(now) * rate.per_second - interpolation_delay_ticks;
  }

 private:
  std::optional<double> offset_;  // Server ticks less local ticks.
};

}  // namespace patina
