#include "tests/bench/tick_loop.hpp"

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "client/bot/swarm.hpp"
#include "tests/bench/cpu_time.hpp"
#include "tests/bench/workload.hpp"

namespace patina {
namespace {

// By nearest rank.
double percentile_ms(const std::vector<Time>& sorted, std::size_t percent) {
  return to_ms(sorted[(sorted.size() * percent + 99) / 100 - 1]);
}

}  // namespace

TickLoop::TickLoop(Host host, Child& peers)
    : host_(std::move(host)), peers_(peers), pacer_(Workload::rate, steady_now()) {}

Result<> TickLoop::run_until(std::string_view awaited, const std::function<bool()>& done) {
  const Time deadline = steady_now() + wait_limit;
  while (!done()) {
    if (steady_now() > deadline) {
      return fail("gave up after {} s of waiting for {}", to_seconds(wait_limit), awaited);
    }
    PATINA_TRY(tick());
  }
  return {};
}

Result<> TickLoop::run_ticks(Ticks count) {
  return run_until("ticks to pass", [&] { return count-- == 0; });
}

Result<Timing> TickLoop::measure(double seconds) {
  std::vector<Time> costs;
  const Time start = steady_now();
  const Time process_at_start = process_cpu_time();
  Time thread_before = thread_cpu_time();
  do {
    PATINA_TRY(tick());
    const Time thread_now = thread_cpu_time();
    costs.push_back(thread_now - std::exchange(thread_before, thread_now));
  } while (to_seconds(steady_now() - start) < seconds);

  const Time process = process_cpu_time() - process_at_start;
  const auto count = static_cast<double>(costs.size());
  const double ticks_per_second = count / to_seconds(steady_now() - start);
  std::ranges::sort(costs);
  return Timing{std::ssize(costs), ticks_per_second, percentile_ms(costs, 50),
                percentile_ms(costs, 99), to_ms(process) / count};
}

Result<> TickLoop::tick() {
  Time now = steady_now();
  while (now < pacer_.deadline()) {
    const Time left = pacer_.deadline() - now;
    std::this_thread::sleep_for(host_.drains ? std::min(left, drain_period) : left);
    now = steady_now();
    if (host_.drains && now < pacer_.deadline()) host_.receive(now);
  }
  pacer_.begin_tick(now);
  host_.receive(now);
  host_.respond(now);
  return peers_.check();
}

}  // namespace patina
