#include "server/session/connection_log.hpp"

#include <spdlog/spdlog.h>

namespace patina {

bool ConnectionLog::allows(const std::string& host, Time now) {
  Source& source =
      sources_.use(host, RateLimiter(is_public(host) ? for_a_public_host : for_a_private_host));
  if (source.lines.take(now) && all_.take(now)) return true;
  if (std::exchange(source.summary, summarised_) != summarised_) source.left_out = 0;
  if (++source.left_out > worst_count_) {
    worst_count_ = source.left_out;
    worst_host_ = host;
  }
  ++left_out_;
  if (!summary_due_) summary_due_ = now + summary_period;
  return false;
}

void ConnectionLog::keep_up(Time now) {
  if (summary_due_ && now >= *summary_due_) summarise();
}

void ConnectionLog::summarise() {
  if (!std::exchange(summary_due_, std::nullopt)) return;
  spdlog::warn("left out {} lines about joins, leaves and refusals, {} of them about {}",
               left_out_ - summarised_, worst_count_, worst_host_);
  summarised_ = left_out_;
  worst_count_ = 0;
}

}  // namespace patina
