// A rate with a bounded burst: a token bucket that may go into debt.
#pragma once

#include <algorithm>

namespace patina {

class TokenBucket {
 public:
  TokenBucket(double per_second, double burst)
      : per_second_(per_second), burst_(burst), left_(burst) {}

  void refill(double seconds) { left_ = std::min(left_ + per_second_ * seconds, burst_); }
  void spend(double amount) { left_ -= amount; }
  [[nodiscard]] double left() const { return left_; }

 private:
  double per_second_;
  double burst_;
  double left_;
};

}  // namespace patina
