#include "server/ops/watchdog.hpp"

#include <spdlog/spdlog.h>

#include "common/steady_now.hpp"

namespace patina {

PeriodicThread start_watchdog(const TickStats& tick_stats) {
  using namespace std::chrono_literals;
  static constexpr Time first_limit = 1s;
  return {500ms, [&tick_stats, limit = first_limit, hung = Tick()](const std::stop_token&) mutable {
            const Tick tick = tick_stats.beat().tick;
            if (limit > first_limit && tick != hung) {
              spdlog::warn("watchdog: tick {} has ended", raw(hung) + 1);
              limit = first_limit;
            }
            if (const auto stall = tick_stats.stall(steady_now(), limit)) {
              spdlog::error("watchdog: {}", stall->cause);
              limit = 2 * stall->length;
              hung = tick;
            }
          }};
}

}  // namespace patina
