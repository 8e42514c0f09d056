// When each tick is due. It reads no clock: the caller passes the time in, and does the sleeping.
#pragma once

#include <chrono>
#include <cstddef>

#include "common/tick.hpp"

namespace patina {

// Deadlines are counted from the start, never from the last tick, so lateness does not add up.
class Pacer {
 public:
  // Late ticks run back to back to catch up, but no further back than this.
  static constexpr Time max_lag = std::chrono::milliseconds{250};

  // The first tick is due at `start`.
  Pacer(TickRate rate, Time start) : rate_(rate), start_(start) {}

  [[nodiscard]] Time deadline() const { return start_ + rate_.time(next_); }
  // Call as a tick begins, at or after `deadline`. Gives the ticks that were given up as too late.
  Ticks begin_tick(Time now);

 private:
  TickRate rate_;
  Time start_;
  Ticks next_ = 0;
};

// How often to read the socket between ticks when `fits_a_tick` is false.
inline constexpr Time drain_period = std::chrono::milliseconds{2};

// Whether a socket's receive buffer holds all that these players send in one tick.
bool fits_a_tick(std::size_t receive_buffer_bytes, std::size_t players);

}  // namespace patina
