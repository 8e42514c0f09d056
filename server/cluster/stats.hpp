// What a server has counted of its part in a cluster, since it started.
#pragma once

#include <cstddef>
#include <cstdint>

namespace patina {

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
