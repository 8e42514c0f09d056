// Serves /healthz, /metrics and /status, also while a tick hangs.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "server/ops/http.hpp"
#include "server/ops/report.hpp"

namespace patina {

class Monitor {
 public:
  // Beyond a tick's period. A request that has waited so long gets the last WorldStats.
  static constexpr Time world_stats_wait = std::chrono::milliseconds{250};

  // `tick_stats` outlives this. `count` is called here and in `keep_up`, on the tick's thread.
  Monitor(Descriptor listener, const TickStats& tick_stats, Profile profile,
          std::function<WorldStats()> count);

  // At the end of each tick. It counts the world only if a request waits for one.
  void keep_up();

 private:
  HttpReply page(const std::string& path);
  Report report();

  const TickStats& tick_stats_;
  Profile profile_;
  std::function<WorldStats()> count_;
  Time started_at_;

  std::mutex mutex_;  // For the next four.
  std::condition_variable counted_;
  bool wanted_ = false;
  WorldStats world_stats_;
  std::uint64_t counted_in_ = 0;  // As `TickStats::ticks_begun`.

  RequestServer request_server_;  // Last, so that it stops first.
};

}  // namespace patina
