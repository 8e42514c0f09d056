// What each tick costs, without the work that the benchmark does to steer and watch it.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "common/steady_now.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/bench/cpu_time.hpp"

namespace patina {

enum class TickPart : std::uint8_t { receive, simulate, replicate, flush, save };

struct Cost {
  Time thread{};   // CPU time of the tick's thread.
  Time process{};  // CPU time of all threads.
  Time wall{};     // From the tick's start to its end.
  std::uint64_t allocations = 0;
  std::array<Time, 5> phases{};  // Parts of `thread`, by TickPart.

  Cost& operator+=(const Cost& other) {
    thread += other.thread;
    process += other.process;
    wall += other.wall;
    allocations += other.allocations;
    for (std::size_t phase = 0; phase < phases.size(); ++phase)
      phases[phase] += other.phases[phase];
    return *this;
  }
};

class TickMeter {
 public:
  template <class Work>
  void charge(TickPart phase, const Work& work) {
    const Time start = thread_cpu_time();
    work();
    phases_[raw(phase)] += thread_cpu_time() - start;
  }

  // Within a tick.
  template <class Work>
  void leave_out(const Work& work) {
    const Time wall = steady_now();
    const Time thread = thread_cpu_time();
    const std::uint64_t allocations = allocations_of_this_thread();
    work();
    const Time spent = thread_cpu_time() - thread;
    origin_ += {spent, spent, steady_now() - wall, allocations_of_this_thread() - allocations};
  }

  void begin_tick(Time now) { origin_.wall = now; }

  // CPU time counts from the end of the tick before, so it includes waking up.
  Cost end_tick() {
    const Cost now{thread_cpu_time(), process_cpu_time(), steady_now(),
                   allocations_of_this_thread()};
    const Cost from = std::exchange(origin_, now);
    return {now.thread - from.thread, now.process - from.process, now.wall - from.wall,
            now.allocations - from.allocations, std::exchange(phases_, {})};
  }

 private:
  Cost origin_;  // The readings that this tick counts from.
  decltype(Cost::phases) phases_{};
};

}  // namespace patina
