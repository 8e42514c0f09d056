#include "tests/bench/lockstep.hpp"

#include <valgrind/callgrind.h>

#include "client/bot/action_counts.hpp"
#include "client/bot/bot.hpp"
#include "client/core/connection.hpp"
#include "common/steady_now.hpp"
#include "server/ecs/world.hpp"
#include "server/persist/saver.hpp"
#include "server/session/server.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/bench/buffered_transport.hpp"
#include "tests/bench/field.hpp"
#include "tests/support/lossy_network.hpp"

namespace patina {
namespace {

constexpr double longest_joining_seconds = 30;
// For the first views to arrive, and the bots to arm themselves.
constexpr double warm_up_seconds = 4;

struct Member {
  std::unique_ptr<Connection> connection;
  Bot bot;
  ActionCounter counter{};

  [[nodiscard]] bool playing() const {
    return connection->client().state() == Client::State::playing;
  }
};

class Lockstep {
 public:
  Lockstep(const Workload& workload, Simulation& simulation)
      : workload_(workload),
        simulation_(simulation),
        buffered_(network_.server()),
        server_(simulation, buffered_,
                {.max_players = workload.players,
                 .client_bytes_per_second = workload.client_bytes_per_second},
                {.key = KeyPair::from_seed(0), .ephemerals = seeded_keys(0)}),
        archive_(data_.path()),
        saver_(simulation, archive_, WorkerThread::Pace::by_hand) {}

  Result<> warm_up() {
    run_for(field_rusts_seconds);
    while (members_.size() < workload_.players) PATINA_TRY(join(members_.size() + 1));
    for (Ticks left = workload_.rate.ticks(longest_joining_seconds); left > 0 && !all_play();
         --left)
      tick();
    run_for(warm_up_seconds);
    if (!all_play()) return fail("not all of the bots are playing");
    return {};
  }

  Result<LockstepTally> play() {
    PATINA_TRY(warm_up());

    tally_ = {};
    actions_ = {};
    const std::uint64_t calls_before = mod_calls(simulation_.world());
    CALLGRIND_START_INSTRUMENTATION;
    run_for(workload_.seconds);
    CALLGRIND_STOP_INSTRUMENTATION;

    if (!all_play()) return fail("not all of the bots are playing");
    if (saver_.failures() > 0) return fail("the world could not be saved");
    PATINA_TRY(check_mod(simulation_.world()));
    tally_.mod_calls = mod_calls(simulation_.world()) - calls_before;
    tally_.shots = actions_.shots;
    tally_.hash = simulation_.world().hash();
    return tally_;
  }

  // Gives the wall time of `replicate`.
  Time tick() {
    const Time now = workload_.rate.time(raw(simulation_.world().now()));
    network_.set_time(now);
    for (Member& member : members_) take_turn(member, now);
    buffered_.collect();

    const std::uint64_t allocations_before = allocations_of_this_thread();
    CALLGRIND_TOGGLE_COLLECT;
    server_.receive(now);
    server_.simulate();
    const Time start = steady_now();
    server_.replicate();
    const Time replicating = steady_now() - start;
    server_.flush();
    saver_.keep_up(now);
    CALLGRIND_TOGGLE_COLLECT;
    tally_.allocations += allocations_of_this_thread() - allocations_before;

    ++tally_.ticks;
    tally_.sent_bytes += buffered_.dispatch();
    saver_.worker().catch_up();
    return replicating;
  }

  [[nodiscard]] std::uint64_t sent_bytes() const { return tally_.sent_bytes; }
  [[nodiscard]] std::uint64_t sent_digest() const { return buffered_.digest(); }

 private:
  Result<> join(std::uint64_t seed) {
    auto connection = Connection::open([this] { return network_.dial({}); },
                                       {.hello = {fmt::format("bot-{}", seed)},
                                        .key = KeyPair::from_seed(seed),
                                        .ephemerals = seeded_keys(seed)});
    PATINA_TRY(connection);
    members_.push_back({std::move(*connection), Bot(seed)});
    return {};
  }

  [[nodiscard]] bool all_play() const { return std::ranges::all_of(members_, &Member::playing); }

  void run_for(double seconds) {
    for (Ticks left = workload_.rate.ticks(seconds); left > 0; --left) tick();
  }

  void take_turn(Member& member, Time now) {
    Client& client = member.connection->client();
    client.steer(workload_.standing ? Input{} : member.bot.decide(client));
    member.connection->update(now);
    const std::vector<Cue> cues = client.take_cues();
    if (member.playing()) member.counter.watch(client, cues, actions_);
  }

  const Workload& workload_;
  Simulation& simulation_;
  LossyNetwork network_{1};
  BufferedTransport buffered_;
  Server server_;
  TempFolder data_;
  Archive archive_;
  Saver saver_;
  std::vector<Member> members_;
  ActionCounts actions_;
  LockstepTally tally_;
};

template <class Sample>
Sample median_of(std::vector<Sample> samples) {
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

Result<LockstepTally> play_in_lockstep(const Workload& workload) {
  TempFolder pack;
  const auto simulation = create_field(workload, pack);
  PATINA_TRY(simulation);
  return Lockstep(workload, **simulation).play();
}

Result<FanOutComparison> compare_fan_outs(const Workload& workload) {
  Workload alone = workload;
  alone.threads = 1;
  TempFolder pack;
  const auto first_world = create_field(alone, pack);
  PATINA_TRY(first_world);
  const auto second_world = create_field(workload, pack);
  PATINA_TRY(second_world);
  Lockstep serial(alone, **first_world);
  Lockstep parallel(workload, **second_world);
  PATINA_TRY(serial.warm_up());
  PATINA_TRY(parallel.warm_up());

  std::vector<Time> one;
  std::vector<Time> all;
  std::vector<double> ratios;
  for (Ticks left = workload.rate.ticks(workload.seconds); left > 0; --left) {
    const bool serial_is_first = left % 2 == 0;
    if (serial_is_first) one.push_back(serial.tick());
    all.push_back(parallel.tick());
    if (!serial_is_first) one.push_back(serial.tick());
    ratios.push_back(to_seconds(one.back()) / to_seconds(all.back()));
  }
  if (serial.sent_digest() != parallel.sent_digest())
    return fail("what is sent depends on the number of threads");
  return FanOutComparison{median_of(one), median_of(all), median_of(ratios), serial.sent_bytes()};
}

}  // namespace patina
