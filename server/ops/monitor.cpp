#include "server/ops/monitor.hpp"

#include "common/steady_now.hpp"

namespace patina {

Monitor::Monitor(Descriptor listener, const TickStats& tick_stats, Profile profile,
                 std::function<WorldStats()> count)
    : tick_stats_(tick_stats),
      profile_(std::move(profile)),
      count_(std::move(count)),
      started_at_(steady_now()),
      world_stats_(count_()),
      request_server_(std::move(listener), http_rules(std::bind_front(&Monitor::page, this))) {}

void Monitor::keep_up() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(wanted_, false)) return;
  world_stats_ = count_();
  counted_in_ = tick_stats_.ticks_begun();
  counted_.notify_all();
}

HttpReply Monitor::page(const std::string& path) {
  if (path == "/metrics")
    return {200, as_metrics(report()), "text/plain; version=0.0.4; charset=utf-8"};
  if (path == "/status") return {200, as_status(report()), "application/json"};
  if (path != "/healthz") return {404, "the pages are /healthz, /metrics and /status\n"};
  const std::string health = tick_stats_.health_line(steady_now());
  return {health == TickStats::healthy ? 200 : 503, health + '\n'};
}

Report Monitor::report() {
  std::unique_lock lock(mutex_);
  // One that is still wanted has been waited for in vain, so the tick hangs.
  if (counted_in_ != tick_stats_.ticks_begun() && !std::exchange(wanted_, true))
    counted_.wait_for(lock, tick_stats_.rate().time(1) + world_stats_wait,
                      [this] { return !wanted_; });
  WorldStats world_stats = world_stats_;
  lock.unlock();
  const Time now = steady_now();
  return {profile_,
          now - started_at_,
          tick_stats_.health_line(now),
          tick_stats_.rate(),
          tick_stats_.beat(),
          tick_stats_.save_lag(),
          tick_stats_.timings(),
          std::move(world_stats)};
}

}  // namespace patina
