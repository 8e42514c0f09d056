// Real servers, saves and clients of a cluster in one thread, on a seeded network and clock.
#pragma once

#include <list>

#include "client/core/connection.hpp"
#include "server/cluster/link.hpp"
#include "server/persist/saver.hpp"
#include "server/replay/recorder.hpp"
#include "server/session/server.hpp"
#include "tests/cluster_kit/server_life.hpp"
#include "tests/cluster_kit/simulated_database.hpp"
#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/lossy_network.hpp"

namespace patina {

struct WorldPlan {
  ClusterOptions cluster{};  // Its address is its name, unless one is given.
  SimOptions sim{};
  std::string file_system{};  // As in ArchiveOptions.
  std::string password{};
  bool records = false;
};

// One machine, with its disk and whichever server is running there.
class SimulatedWorld {
 public:
  SimulatedWorld(WorldPlan world_plan, SimulatedDatabase& database, std::uint64_t seed);

  // False, and nothing is running, if the cluster cannot be joined for now.
  Result<bool> start();
  void crash() { life_.reset(); }
  Result<> stop();
  // With an error, its server has stopped.
  Result<> tick(Time now);

  // Of the last commit. The server must not be running for the second.
  Result<> back_up(const std::filesystem::path& folder) { return life_->archive->back_up(folder); }
  void restore(const std::filesystem::path& folder);
  // Ends the recording of the running server, and replays it alone. Gives the ticks.
  Result<Ticks> replay();

  // As in Scenario. A command that needs the database has its answer at once.
  std::string value(std::string_view command);
  std::string error(std::string_view command);

  [[nodiscard]] bool is_running() const { return life_.has_value(); }
  Simulation& simulation() { return *life_->simulation; }
  [[nodiscard]] const World& world() const { return life_->simulation->world(); }
  [[nodiscard]] const Membership& membership() const;
  ClusterLink& link() { return *life_->link; }
  Saver& saver() { return *life_->saver; }
  std::shared_ptr<Transport> dial(const Link& link);

  WorldPlan plan;
  SimulatedDatabase::Line line;
  bool is_paused = false;
  // While one of these holds, that worker gets nothing done.
  bool has_slow_disk = false;
  bool has_slow_line = false;

 private:
  Result<bool> open();

  SimulatedDatabase& database_;
  Random random_;
  KeyPair key_;
  TempFolder data_;
  TempFolder recordings_;
  std::shared_ptr<LossyNetwork> network_;
  std::optional<ServerLife> life_;
};

class SimulatedCluster {
 public:
  explicit SimulatedCluster(std::uint64_t seed = 1);

  // It is not started.
  SimulatedWorld& add(WorldPlan plan);
  // It goes on trying, and follows wherever it is sent.
  Connection& connect(SimulatedWorld& entry, const Hello& hello, const KeyPair& key);
  void drop(const Connection& client);

  // One tick of every world that runs and is not paused. Gives what has stopped a server.
  std::vector<std::pair<SimulatedWorld*, std::string>> step();
  [[nodiscard]] Time now() const { return TickRate().time(ticks_); }

  SimulatedDatabase database;
  std::list<SimulatedWorld> worlds;
  Link link;  // Of connections that are made from now on.

 private:
  Random random_;
  std::list<std::unique_ptr<Connection>> clients_;
  Ticks ticks_ = 0;
};

}  // namespace patina
