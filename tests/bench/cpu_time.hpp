// Clocks that run only while this thread, or this process, is on a core, in or out of the kernel.
#pragma once

#include <ctime>

#include "common/tick.hpp"

namespace patina {

inline Time read_clock(clockid_t clock) {
  timespec reading{};
  clock_gettime(clock, &reading);
  return std::chrono::seconds{reading.tv_sec} + Time{reading.tv_nsec};
}

inline Time thread_cpu_time() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
inline Time process_cpu_time() { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

constexpr double to_ms(Time time) { return to_seconds(time) * 1000; }

}  // namespace patina
