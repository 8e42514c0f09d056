// Which of one client's requests go on to the simulation.
#pragma once

#include <cstdint>

#include "common/tick.hpp"
#include "server/session/rate_limiter.hpp"

namespace patina {

class RequestLimiter {
 public:
  static constexpr RateLimit for_a_client{30, 120};

  // False for one that has been seen before.
  bool is_new(std::uint32_t number) {
    if (number <= last_number_) return false;
    last_number_ = number;
    return true;
  }

  bool allows(Time now) { return limiter_.take(now); }

 private:
  RateLimiter limiter_{for_a_client};
  std::uint32_t last_number_ = 0;
};

}  // namespace patina
