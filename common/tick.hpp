// The world's clock, and how seconds become whole ticks.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

#include "common/ids.hpp"

namespace patina {

// A moment in the world. The first tick is 1.
enum class Tick : std::int64_t { never = 0 };

// A number of ticks.
using Ticks = std::int64_t;

// A reading of a steady clock, from any origin.
using Time = std::chrono::nanoseconds;

constexpr Tick operator+(Tick tick, Ticks ticks) { return Tick{raw(tick) + ticks}; }
constexpr Tick operator-(Tick tick, Ticks ticks) { return Tick{raw(tick) - ticks}; }
constexpr Ticks operator-(Tick later, Tick earlier) { return raw(later) - raw(earlier); }

constexpr double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }

struct TickRate {
  static constexpr int min_per_second = 1;
  static constexpr int max_per_second = 240;

  int per_second = 30;

  // Rounds up, forgiving float error: 0.1 s is 3 ticks at 30 a second.
  [[nodiscard]] Ticks ticks(double seconds) const {
    constexpr double longest = 1e15;
    return static_cast<Ticks>(std::ceil(std::clamp(seconds * per_second - 1e-6, 0.0, longest)));
  }
  [[nodiscard]] constexpr double seconds(Ticks ticks) const {
    return static_cast<double>(ticks) / per_second;
  }
  // Exact to a nanosecond for any count, so deadlines taken from it do not drift.
  [[nodiscard]] constexpr Time time(Ticks ticks) const {
    constexpr Time second = std::chrono::seconds{1};
    return second * (ticks / per_second) + second * (ticks % per_second) / per_second;
  }
};

}  // namespace patina
