// The figures that only the tick's thread may read, counted when someone asks for them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/net/enet_transport.hpp"
#include "server/cluster/stats.hpp"
#include "server/session/join_stats.hpp"
#include "server/session/loss_stats.hpp"

namespace patina {

class Saver;
class Server;
class Simulation;

struct ItemCounts {
  std::size_t ground = 0;
  std::size_t stored = 0;
  std::size_t equipped = 0;
};

// Since the last reload.
struct ModFigures {
  std::string name{};
  Time busy{};
  std::uint64_t calls = 0;
  std::uint64_t errors = 0;
  std::size_t memory_bytes = 0;
};

struct WorldStats {
  std::size_t entities = 0;
  ItemCounts items{};
  std::vector<ModFigures> mods{};
  std::uint64_t reloads = 0;
  std::uint64_t dropped_players = 0;
  JoinStats joins{};
  LossStats deltas{};
  Traffic traffic{};
  std::uint64_t socket_errors = 0;
  std::uint64_t commits = 0;
  std::uint64_t failed_commits = 0;
  std::optional<ClusterStats> cluster{};
};

// Between ticks. It looks at each type and each inventory, and at no item.
WorldStats count_world(const Simulation& simulation, const Server& server,
                       const EnetTransport& transport, const Saver& saver);

}  // namespace patina
