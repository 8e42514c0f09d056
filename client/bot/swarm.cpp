#include "client/bot/swarm.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <sys/resource.h>

#include "client/bot/bot.hpp"
#include "common/net/enet_transport.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr Time pass_period = 2ms;
// Spacing the joins also spreads the bots over the tick, as real players are.
constexpr Time join_period = 4ms;
constexpr std::size_t max_joining = 64;

// The seed's part keeps the names of two swarms on one server apart.
std::string name_of(std::size_t index, std::uint64_t seed) {
  return fmt::format("bot-{}-{:04x}", index + 1, scramble(seed) & 0xFFFFU);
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
  Member(std::unique_ptr<EnetTransport> connection, std::size_t index, std::uint64_t seed, Time now)
      : transport(std::move(connection)),
        client(*transport, {.name = name_of(index, seed)}),
        bot(mix(seed, index)),
        started_at(now),
        counted_until(now) {}

  std::unique_ptr<EnetTransport> transport;
  Client client;
  Bot bot;
  Angle aim;
  Witness witness;
  Time started_at;
  bool connected = false;
  Time counted_until;
  std::uint64_t counted_bytes = 0;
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
    const Time period = member.client.rate().time(1);
    due += (now - due) / period * period;
    run(member, due);
    due = member.client.state() == Client::State::ended ? Time::max() : due + period;
  }
  std::this_thread::sleep_for(now + pass_period - steady_now());
}

void Swarm::leave() {
  for (const auto& member : members_) member->client.leave();
  std::ranges::fill(due_, Time::max());
  playing_.clear();
  const Time deadline = steady_now() + 1s;
  for (const auto& member : members_) member->transport->linger(deadline - steady_now());
}

void Swarm::start_joins(Time now) {
  const auto joining = [this] {
    return options_.count - unstarted_ - record_.connected - record_.refused;
  };
  next_join_ = std::max(next_join_, now - 8 * join_period);
  for (; next_join_ <= now && unstarted_ > 0 && joining() < max_joining;
       next_join_ += join_period) {
    auto transport = EnetTransport::connect(options_.server);
    if (!transport) return refuse_unstarted(transport.error());
    --unstarted_;
    members_.push_back(std::make_unique<Member>(std::move(*transport), members_.size(),
                                                options_.seed, next_join_));
    due_.push_back(next_join_);
  }
}

void Swarm::run(Member& member, Time now) {
  Client& client = member.client;
  const Input controls = still_ ? Input{.aim = member.aim} : member.bot.decide(client);
  member.aim = controls.aim;
  client.steer(controls);
  client.update(now);
  const std::vector<Cue> cues = client.take_cues();

  if (client.state() == Client::State::ended) return note_end(member, client.farewell());
  if (client.state() != Client::State::playing) {
    if (now - member.started_at < join_timeout) return;
    client.leave();
    return note_end(member, "the server did not finish sending the game");
  }
  if (!std::exchange(member.connected, true)) {
    ++record_.connected;
    playing_.push_back(&client);
  }
  member.witness.watch(client, cues, record_.deeds);
  record_.online += now - std::exchange(member.counted_until, now);
  record_.received_bytes += client.received_bytes() - member.counted_bytes;
  member.counted_bytes = client.received_bytes();
}

void Swarm::note_end(Member& member, const std::string& reason) {
  ++(member.connected ? record_.dropped : record_.refused);
  ++record_.reasons[reason];
  std::erase(playing_, &member.client);
  // Where nobody answers, the others need not each wait to find that out.
  if (member.client.received_bytes() == 0 && playing_.empty()) refuse_unstarted(reason);
}

void Swarm::refuse_unstarted(const std::string& reason) {
  record_.refused += unstarted_;
  record_.reasons[reason] += std::exchange(unstarted_, 0);
}

}  // namespace patina
