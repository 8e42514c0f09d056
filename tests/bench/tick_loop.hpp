// Ticks at the real rate, as patina-server does, and times them. The game and the floor share it.
#pragma once

#include <functional>
#include <string_view>

#include "server/app/loop/pacer.hpp"
#include "tests/bench/child.hpp"
#include "tests/bench/tick_meter.hpp"

namespace patina {

struct Spread {
  double p50_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
};

struct Timing {
  Ticks ticks = 0;
  double seconds = 0;
  Cost total{};
  Cost slowest{};  // By the thread's CPU time.
  Spread thread{};
  Spread wall{};

  [[nodiscard]] double per_tick(double amount) const { return amount / static_cast<double>(ticks); }
  [[nodiscard]] double cpu_ms() const { return per_tick(to_ms(total.process)); }
};

class TickLoop {
 public:
  // No wait is longer.
  static constexpr Time wait_limit = std::chrono::seconds{120};

  struct Host {
    std::function<void(Time)> receive;
    std::function<Result<>(Time, TickMeter&)> respond;  // The rest of a tick.
    bool drains;  // Whether it must also receive between ticks.
  };

  using Condition = std::function<bool()>;

  // Everything fails once `peers` has ended.
  TickLoop(TickRate rate, Host host, Child& peers);

  Result<> run_until(std::string_view awaited, const Condition& done);
  Result<> run_for(double seconds);
  // For that long, and then until `over` holds.
  Result<Timing> measure(double seconds, const Condition& over);

 private:
  Result<Cost> tick();
  void receive(Time now);

  TickRate rate_;
  Host host_;
  Child& peers_;
  Pacer pacer_;
  TickMeter meter_;
};

}  // namespace patina
