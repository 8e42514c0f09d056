// An interpolation buffer: an entity's last few poses, and the smooth path through them.
#pragma once

#include <array>
#include <cstddef>

#include "common/tick.hpp"
#include "proto/wire/pose.hpp"

namespace patina {

// How far behind the newest delta others are drawn: enough to bridge two deltas that were lost,
// or that left out something far.
inline constexpr Ticks interpolation_delay_ticks = 3;

class Trail {
 public:
  explicit Trail(Pose start) { samples_[0].pose = start; }

  void add(Tick tick, Pose pose);
  // The place at a moment between ticks. It never guesses beyond the newest pose.
  [[nodiscard]] Ground at(double tick) const;

 private:
  struct Sample {
    Tick tick{};
    Pose pose{};
  };

  void push(const Sample& sample);
  [[nodiscard]] const Sample& back(std::size_t steps) const;

  std::size_t count_ = 1;
  std::array<Sample, 8> samples_{};
};

}  // namespace patina
