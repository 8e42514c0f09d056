// Many bots on one thread and the real clock, each with its own connection to one server.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/bot/action_counts.hpp"
#include "client/core/network_simulator.hpp"
#include "common/net/address.hpp"
#include "common/secure/password.hpp"
#include "common/steady_now.hpp"

namespace patina {

struct JoinPace {
  // Spacing the joins also spreads the bots over the tick, as real players are.
  Time period = std::chrono::milliseconds{4};
  std::size_t in_flight = 64;  // At most.
};

struct SwarmOptions {
  static constexpr std::size_t max_count = 4000;

  Address server{};
  std::size_t count = 1;
  std::uint64_t seed = 1;  // With its index, it gives a bot its key.
  std::string password{};
  bool reconnect = false;
  JoinPace pace{};
  bool spare_people = false;    // Until attacked by them.
  NetworkConditions network{};  // A delay is rounded up to whole ticks, each way.
};

struct SwarmRecord {
  std::size_t connected = 0;   // Got as far as playing.
  std::size_t refused = 0;     // Never did.
  std::size_t dropped = 0;     // Played, and were cut off for good.
  std::size_t reconnects = 0;  // Times that a bot was cut off and got back in.
  // The number of bots that were refused or dropped, for each reason.
  std::map<std::string, std::size_t> reasons{};
  ActionCounts actions{};
  // Summed over the bots that connected, from their first attempt.
  std::uint64_t received_bytes = 0;
  MotionTally motion{};
  Time online{};
};

// Is called around each turn in which a bot reads all that has arrived: `after` only if it is
// playing.
struct TurnWatch {
  std::function<void()> before{};
  std::function<void(const Client&)> after{};
};

// Raises the process's limit on open files, if that many sockets need it.
Result<> allow_sockets(std::size_t count);

class Swarm {
 public:
  // A bot that is not playing after this long counts as refused.
  static constexpr Time join_timeout = std::chrono::seconds{30};

  explicit Swarm(const SwarmOptions& options);
  Swarm(const Swarm&) = delete;
  Swarm& operator=(const Swarm&) = delete;
  ~Swarm();

  // Starts the next joins and runs the bots whose tick is due, in no less than 2 ms. Call in a
  // loop.
  void advance();
  // Bots that stand still press nothing, and go on receiving.
  void stand_still(bool still) { still_ = still; }
  // More bots start to join.
  void grow(std::size_t count, JoinPace pace);
  // The bot in this place leaves, and the one with that index joins, which must not be here
  // already. Does nothing and gives false unless the first is playing.
  bool replace(std::size_t place, std::size_t index);
  void watch_turns(TurnWatch watch) { watch_ = std::move(watch); }
  // It is called in each turn of a bot that is not standing still, and makes all of its requests.
  void make_requests_with(std::function<void(Client&)> ask) { ask_ = std::move(ask); }
  // Says goodbye for every bot, and waits up to a second for the server to answer. One that is
  // still reconnecting counts as dropped.
  void leave();

  // Whether every bot has either connected or been refused.
  [[nodiscard]] bool assembled() const {
    return record_.connected + record_.refused == options_.count;
  }
  // Whether every bot has been refused or dropped.
  [[nodiscard]] bool gone() const { return record_.refused + record_.dropped == options_.count; }
  [[nodiscard]] std::size_t unstarted() const { return unstarted_; }
  [[nodiscard]] const std::vector<const Client*>& playing() const { return playing_; }
  [[nodiscard]] const SwarmRecord& record() const { return record_; }

 private:
  struct Member;

  void start_joins(Time now);
  // Null, with the rest refused, if there is no socket for it.
  std::unique_ptr<Member> start(std::size_t index, Time now);
  Result<> trust(const PublicKey& server);
  void run(Member& member, Time now);
  void note_absence(Member& member, Time now);
  void note_end(Member& member, const std::string& reason);
  void refuse_unstarted(const std::string& reason);

  SwarmOptions options_;
  SwarmRecord record_;
  TurnWatch watch_;
  std::function<void(Client&)> ask_;
  std::shared_ptr<PasswordKeyCache> password_keys_ = std::make_shared<PasswordKeyCache>();
  std::optional<PublicKey> server_key_;
  std::vector<std::unique_ptr<Member>> members_;
  std::vector<Time> due_;  // For each member. Apart from them, so that a pass reads little memory.
  std::vector<const Client*> playing_;
  std::size_t unstarted_;
  Time next_join_{};
  bool still_ = false;
};

}  // namespace patina
