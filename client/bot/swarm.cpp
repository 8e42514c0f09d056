#include "client/bot/swarm.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <sys/resource.h>

#include "client/bot/bot.hpp"
#include "client/core/connection.hpp"
#include "common/net/enet_transport.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr Time pass_period = 2ms;

// The seed's part keeps the names of two swarms on one server apart.
std::string name_of(std::size_t index, std::uint64_t seed) {
  return fmt::format("{}{}-{:04x}", bot_name_prefix, index + 1, scramble(seed) & 0xFFFFU);
}

}  // namespace

Result<> allow_sockets(std::size_t count) {
  constexpr rlim_t other_files = 32;
  const rlim_t needed = count + other_files;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur >= needed) return {};
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return {};
  return fail("{} connections need {} open files, and the hard limit is {} (see ulimit -Hn)", count,
              needed, limit.rlim_max);
}

struct Swarm::Member {
  Member(std::uint64_t own_seed, const SwarmOptions& options, Time now)
      : seed(own_seed),
        network(options.network),
        bot(own_seed, options.spare_people),
        started_at(now),
        counted_until(now) {}

  Result<std::shared_ptr<Transport>> dial(Address server) {
    auto made = EnetTransport::connect(server);
    PATINA_TRY(made);
    socket = std::move(*made);
    if (network.delay == Time{} && network.loss == 0) return socket;
    return std::make_shared<NetworkSimulator>(socket, network, steady_now, seed);
  }

  std::uint64_t seed;
  NetworkConditions network;
  std::shared_ptr<EnetTransport> socket;  // Of the latest attempt.
  std::unique_ptr<Connection> connection;
  Bot bot;
  Angle aim;
  ActionCounter counter;
  Time started_at;
  bool connected = false;  // At any time.
  bool playing = false;
  Time counted_until;
  std::uint64_t counted_bytes = 0;
  MotionTally counted_motion;
};

Swarm::Swarm(const SwarmOptions& options) : options_(options), unstarted_(options.count) {}

Swarm::~Swarm() = default;

void Swarm::advance() {
  const Time now = steady_now();
  start_joins(now);
  for (std::size_t index = 0; index < due_.size(); ++index) {
    Time& due = due_[index];
    if (due > now) continue;
    // A bot is told the time at which it was due, so that each turn makes exactly one input.
    Member& member = *members_[index];
    const Time period = member.connection->client().rate().time(1);
    due += (now - due) / period * period;
    run(member, due);
    due = member.connection->ended() ? Time::max() : due + period;
  }
  std::this_thread::sleep_for(now + pass_period - steady_now());
}

void Swarm::grow(std::size_t count, JoinPace pace) {
  options_.count += count;
  options_.pace = pace;
  unstarted_ += count;
  next_join_ = steady_now();
}

bool Swarm::replace(std::size_t place, std::size_t index) {
  if (place >= members_.size() || !members_[place]->playing) return false;
  Connection& leaving = *members_[place]->connection;
  if (leaving.ended()) return false;
  ++options_.count;
  ++unstarted_;
  auto member = start(index, due_[place]);
  if (!member) return false;
  std::erase(playing_, &leaving.client());
  leaving.leave();
  members_[place] = std::move(member);
  return true;
}

void Swarm::leave() {
  for (const auto& member : members_) {
    Connection& connection = *member->connection;
    if (connection.reconnecting()) note_end(*member, connection.reason());
    connection.leave();
  }
  std::ranges::fill(due_, Time::max());
  playing_.clear();
  const Time deadline = steady_now() + 1s;
  for (const auto& member : members_) member->socket->linger(deadline - steady_now());
}

void Swarm::start_joins(Time now) {
  const auto joining = [this] {
    return options_.count - unstarted_ - record_.connected - record_.refused;
  };
  const auto [period, in_flight] = options_.pace;
  // After a stall, an eighth of those that may be in flight start at once.
  next_join_ = std::max(next_join_, now - period * static_cast<int>(in_flight / 8));
  for (; next_join_ <= now && unstarted_ > 0 && joining() < in_flight; next_join_ += period) {
    auto member = start(members_.size(), next_join_);
    if (!member) return;
    members_.push_back(std::move(member));
    due_.push_back(next_join_);
  }
}

std::unique_ptr<Swarm::Member> Swarm::start(std::size_t index, Time now) {
  auto member = std::make_unique<Member>(mix(options_.seed, index), options_, now);
  auto connection = Connection::open(
      std::bind_front(&Member::dial, member.get(), options_.server),
      {.hello = {name_of(index, options_.seed), options_.password},
       .key = KeyPair::from_seed(member->seed),
       .reconnect = options_.reconnect ? Reconnect::once_joined : Reconnect::never,
       .trust = options_.password.empty() ? Trust() : std::bind_front(&Swarm::trust, this),
       .password_keys = password_keys_,
       .follow = [own = member.get()](const Redirect& world) {
         return resolve_server(world.address).and_then(std::bind_front(&Member::dial, own));
       }});
  if (!connection) {
    refuse_unstarted(connection.error());
    return nullptr;
  }
  --unstarted_;
  member->connection = std::move(*connection);
  return member;
}

// A server that showed each bot another key could have the password's key derived for every one.
Result<> Swarm::trust(const PublicKey& server) {
  if (!server_key_) server_key_ = server;
  if (*server_key_ == server) return {};
  return fail("the server's key has changed");
}

void Swarm::run(Member& member, Time now) {
  Client& client = member.connection->client();
  const Input controls = still_ ? Input{.aim = member.aim} : member.bot.decide(client);
  member.aim = controls.aim;
  client.steer(controls);
  if (ask_ && !still_) ask_(client);
  if (auto request = still_ || ask_ ? std::nullopt : member.bot.ask(client))
    std::ignore = client.request(std::move(*request));
  if (watch_.before) watch_.before();
  member.connection->update(now);
  const std::vector<Cue> cues = client.take_cues();

  if (client.state() != Client::State::playing) return note_absence(member, now);
  if (!std::exchange(member.playing, true)) {
    ++(std::exchange(member.connected, true) ? record_.reconnects : record_.connected);
    playing_.push_back(&client);
  }
  member.counter.watch(client, cues, record_.actions);
  record_.online += now - std::exchange(member.counted_until, now);
  record_.received_bytes += client.received_bytes() - member.counted_bytes;
  member.counted_bytes = client.received_bytes();
  const MotionTally counted = std::exchange(member.counted_motion, client.motion_received());
  record_.motion.updates += member.counted_motion.updates - counted.updates;
  record_.motion.bytes += member.counted_motion.bytes - counted.bytes;
  if (watch_.after) watch_.after(client);
}

void Swarm::note_absence(Member& member, Time now) {
  Connection& connection = *member.connection;
  if (connection.ended()) return note_end(member, connection.reason());
  if (std::exchange(member.playing, false)) {
    std::erase(playing_, &connection.client());
    // What it knew of the last world may not hold in the next.
    member.bot = Bot(mix(member.seed, connection.attempts()), options_.spare_people);
    member.counter = {};
    member.counted_bytes = 0;
    member.counted_motion = {};
  }
  if (member.connected) {
    member.counted_until = now;
  } else if (now - member.started_at >= join_timeout) {
    connection.leave();
    note_end(member, "the server did not finish sending the game");
  }
}

void Swarm::note_end(Member& member, const std::string& reason) {
  ++(member.connected ? record_.dropped : record_.refused);
  ++record_.reasons[reason];
  const Client& client = member.connection->client();
  std::erase(playing_, &client);
  // Where nobody answers, the others need not each wait to find that out.
  if (!member.connected && client.received_bytes() == 0 && playing_.empty())
    refuse_unstarted(reason);
}

void Swarm::refuse_unstarted(const std::string& reason) {
  record_.refused += unstarted_;
  record_.reasons[reason] += std::exchange(unstarted_, 0);
}

}  // namespace patina
