// All that a server tells of itself, and the two forms in which it does.
#pragma once

#include <string>

#include "server/ops/tick_stats.hpp"
#include "server/ops/world_stats.hpp"

namespace patina {

// What stays the same while it runs.
struct Profile {
  std::string version{};
  std::string map{};
  std::size_t max_players = 0;
};

struct Report {
  Profile profile{};
  Time uptime{};
  std::string health{};
  TickRate rate{};
  Heartbeat beat{};
  std::optional<Time> save_lag{};
  Timings timings{};
  WorldStats world_stats{};

  [[nodiscard]] bool accepts_newcomers() const {
    return beat.has_room && beat.players < profile.max_players;
  }
};

// In Prometheus's text format, with the process's own memory and processor time.
std::string as_metrics(const Report& report);
// JSON, on one line.
std::string as_status(const Report& report);

}  // namespace patina
