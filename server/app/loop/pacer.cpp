#include "server/app/loop/pacer.hpp"

#include <algorithm>

namespace patina {

Ticks Pacer::begin_tick(Time now) {
  const Ticks planned = next_;
  if (now - deadline() > max_lag) {
    const Ticks oldest_kept = rate_.ticks(to_seconds(now - start_ - max_lag));
    // At a slow rate, that tick may still lie ahead.
    next_ = std::max(next_, oldest_kept - (start_ + rate_.time(oldest_kept) > now ? 1 : 0));
  }
  return next_++ - planned;
}

bool fits_a_tick(std::size_t receive_buffer_bytes, std::size_t players) {
  // The kernel charges a datagram for its whole allocation, about 1 kB however short it is, and
  // jitter can bring two of a player's into one tick.
  constexpr std::size_t bytes_per_player = 2048;
  return players * bytes_per_player <= receive_buffer_bytes;
}

}  // namespace patina
