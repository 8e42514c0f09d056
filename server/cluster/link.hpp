// Joins a running server to its cluster. Between ticks it hands over the departures that are saved,
// and applies what has come. The database is used on a thread of its own.
#pragma once

#include <future>

#include "common/os/worker_thread.hpp"
#include "server/cluster/ban_replica.hpp"
#include "server/cluster/router.hpp"
#include "server/cluster/stats.hpp"

namespace patina {

class ClusterCommands;
class Saver;
class Server;
class Simulation;

class ClusterLink {
 public:
  static constexpr Time sync_period = std::chrono::milliseconds{500};
  // Of a transient world that has no party yet.
  static constexpr Time idle_sync_period = std::chrono::milliseconds{100};
  static constexpr Time checkpoint_period = std::chrono::seconds{3};
  // With no answer for this long, journeys are refused.
  static constexpr Time silence_limit = std::chrono::seconds{3};

  // The first three outlive this.
  ClusterLink(Simulation& simulation, Saver& saver, Server& server, ClusterOptions options,
              std::unique_ptr<Database> database,
              WorkerThread::Pace pace = WorkerThread::Pace::own_thread);
  ClusterLink(const ClusterLink&) = delete;
  ClusterLink& operator=(const ClusterLink&) = delete;
  ~ClusterLink();

  // Before the first tick, and again for as long as it gives false. It waits for the database. Once
  // it has succeeded, the console has `where` and `cluster`.
  Result<bool> open();
  // Between ticks. It never waits. With an error, this server has lost its world and must stop.
  Result<> keep_up(Time now);
  // Once the players have gone. It waits for the database, and tries once.
  void close();

  [[nodiscard]] ClusterStats stats() const;
  // Whether any character has ever come to this world.
  [[nodiscard]] bool has_had_arrivals() const { return membership().arrived.number > 0; }
  // Of the pages whose players may be sent here.
  [[nodiscard]] const std::vector<std::string>& web_addresses() const { return web_addresses_; }
  WorkerThread& worker() { return worker_; }

 private:
  // The outer error may pass, and the inner one is final.
  using Outcome = Result<Result<SyncReply>>;

  [[nodiscard]] const Membership& membership() const;
  void prepare_handover(Time now);
  void save_handover();
  [[nodiscard]] Handover next_handover() const;
  void begin_sync(Time now);
  Result<> end_sync(Time now);
  void take_overview(Overview overview);
  bool apply_arrivals();
  void note_failure(const std::string& why);
  void set_destinations(const Destinations& destinations);

  Simulation& simulation_;
  Saver& saver_;
  Server& server_;
  ClusterOptions options_;
  Registration registration_;  // The worker's, once it is open.
  BanReplica bans_;
  std::optional<Router> router_;
  std::unique_ptr<ClusterCommands> commands_;

  std::future<std::shared_ptr<const Handover>> saving_;  // Null if the save has failed.
  std::shared_ptr<const Handover> handover_;
  Time next_handover_{};
  Time next_checkpoint_{};

  std::shared_ptr<const SyncRequest> request_;
  std::future<Outcome> outcome_;
  std::optional<SyncReply> reply_;  // While its arrivals are being applied.
  std::size_t arrivals_applied_ = 0;
  Time asked_at_{};
  Time overview_due_{};
  bool is_behind_ = false;  // More arrivals may be waiting.
  std::string last_failure_;

  // An arrival is on the disk once the tick after it is.
  std::pair<Tick, std::int64_t> awaited_save_{};
  std::int64_t saved_arrivals_ = 0;
  std::optional<std::uint64_t> retried_edition_;
  std::int64_t audit_ = 0;
  std::int64_t audit_answered_ = 0;
  std::vector<std::string> web_addresses_;
  ClusterStats stats_;

  WorkerThread worker_;  // Last, so that it stops first.
};

}  // namespace patina
