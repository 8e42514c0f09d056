// Ticks at the real rate, as patina-server does, and times them. The game and the floor share it.
#pragma once

#include <functional>
#include <string_view>

#include "server/app/loop/pacer.hpp"
#include "tests/bench/child.hpp"

namespace patina {

struct Timing {
  Ticks ticks = 0;
  double ticks_per_second = 0;
  // The thread's CPU time from the end of one tick to the end of the next.
  double tick_ms_p50 = 0;
  double tick_ms_p99 = 0;
  double cpu_ms = 0;  // The whole process's, as a mean for a tick.
};

class TickLoop {
 public:
  // No wait is longer.
  static constexpr Time wait_limit = std::chrono::seconds{120};

  struct Host {
    std::function<void(Time)> receive;
    std::function<void(Time)> respond;  // The rest of a tick.
    bool drains;                        // Whether it must also receive between ticks.
  };

  // Everything fails once `peers` has ended.
  TickLoop(Host host, Child& peers);

  Result<> run_until(std::string_view awaited, const std::function<bool()>& done);
  Result<> run_ticks(Ticks count);
  Result<Timing> measure(double seconds);

 private:
  Result<> tick();

  Host host_;
  Child& peers_;
  Pacer pacer_;
};

}  // namespace patina
