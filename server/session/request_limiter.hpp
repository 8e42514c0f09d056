// Which of one client's requests go on to the simulation.
#pragma once

#include <cstdint>
#include <utility>

#include "common/tick.hpp"
#include "server/session/token_bucket.hpp"

namespace patina {

class RequestLimiter {
 public:
  static constexpr double per_second = 30;
  static constexpr double burst = 120;

  // False for one that has been seen before.
  bool is_new(std::uint32_t number) {
    if (number <= last_number_) return false;
    last_number_ = number;
    return true;
  }

  bool allows(Time now) {
    bucket_.refill(to_seconds(now - std::exchange(refilled_at_, now)));
    if (bucket_.left() < 1) return false;
    bucket_.spend(1);
    return true;
  }

 private:
  TokenBucket bucket_{per_second, burst};
  Time refilled_at_{};
  std::uint32_t last_number_ = 0;
};

}  // namespace patina
