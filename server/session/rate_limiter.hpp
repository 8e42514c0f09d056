// A token bucket that refills by the clock that it is shown.
#pragma once

#include <utility>

#include "common/tick.hpp"
#include "server/session/token_bucket.hpp"

namespace patina {

struct RateLimit {
  double per_second = 0;
  int burst = 0;
};

class RateLimiter {
 public:
  explicit RateLimiter(RateLimit limit) : tokens_(limit.per_second, limit.burst) {}

  bool has_tokens(int count, Time now) {
    tokens_.refill(to_seconds(now - std::exchange(asked_at_, now)));
    return tokens_.left() >= count;
  }
  bool take(Time now) {
    if (!has_tokens(1, now)) return false;
    tokens_.spend(1);
    return true;
  }

 private:
  TokenBucket tokens_;
  Time asked_at_{};
};

}  // namespace patina
