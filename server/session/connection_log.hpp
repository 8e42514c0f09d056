// Limits the log lines that strangers can cause by coming and going, and sums up those left out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/session/hosts.hpp"
#include "server/session/lru_map.hpp"
#include "server/session/rate_limiter.hpp"

namespace patina {

class ConnectionLog {
 public:
  static constexpr RateLimit for_a_public_host{0.1, 100};
  static constexpr RateLimit for_a_private_host{1, 1200};
  static constexpr RateLimit for_all_hosts{5, 2400};
  static constexpr Time summary_period = std::chrono::seconds{30};

  // Whether a line about a connection from there may be written.
  bool allows(const std::string& host, Time now);
  // Call often. It writes the summary when one is due.
  void keep_up(Time now);
  void summarise();

  [[nodiscard]] std::uint64_t left_out() const { return left_out_; }

 private:
  struct Source {
    RateLimiter lines;
    std::uint64_t left_out = 0;
    std::uint64_t summary = 0;  // The one that `left_out` counts for.
  };

  LruMap<std::string, Source> sources_{max_tracked_hosts};
  RateLimiter all_{for_all_hosts};
  std::uint64_t left_out_ = 0;
  std::uint64_t summarised_ = 0;  // Of those.
  std::optional<Time> summary_due_;
  std::string worst_host_;
  std::uint64_t worst_count_ = 0;
};

}  // namespace patina
