// How a world takes part in a cluster.
#pragma once

#include <cstdint>
#include <string>

namespace patina {

struct ClusterOptions {
  std::string url{};  // Empty for a server that stands alone.
  std::string world{};
  bool is_transient = false;
  // Where players reach it.
  std::string address{};
  std::string web_address{};
  // A world that is silent this long counts as down, and a journey that waits so long turns back.
  int lease_seconds = 10;
  int journal_days = 14;  // A backup can be restored until it is this old.
};

// What a server has counted since it started.
struct ClusterStats {
  bool is_connected = false;
  std::uint64_t departures = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t turned_back = 0;  // Among those arrivals.
  std::uint64_t failures = 0;     // Of transactions.
  std::size_t waiting = 0;        // In the outbox.
  std::size_t held = 0;
};

}  // namespace patina
