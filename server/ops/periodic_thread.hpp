// Does one job again and again on a thread of its own, for as long as it lives.
#pragma once

#include <functional>
#include <thread>

#include "common/tick.hpp"

namespace patina {

class PeriodicThread {
 public:
  // The first round is at once, and each is followed by `pause`. Destruction waits for the round in
  // hand, whose token then asks it to stop.
  PeriodicThread(Time pause, std::function<void(const std::stop_token&)> round);

 private:
  std::jthread thread_;
};

}  // namespace patina
