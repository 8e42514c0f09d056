#include "tests/bench/crowd.hpp"

#include <limits>
#include <map>
#include <numeric>

#include "client/bot/swarm.hpp"
#include "server/ecs/world.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"
#include "tests/bench/child.hpp"
#include "tests/bench/pose_log.hpp"

namespace patina {
namespace {

// Roughly what is on the screen.
constexpr double near_metres = 18;
// Within this, only an exact pose will do.
constexpr double exact_metres = 13;

// Of every turn of every bot.
struct Sight {
  double turns = 0;
  double others = 0;
  std::size_t fewest_others = std::numeric_limits<std::size_t>::max();
  // How often a near player was seen with each lag.
  std::array<std::uint64_t, PoseLog::max_lag + 1> lags{};
  double busiest_bytes_per_tick = 0;

  // By nearest rank.
  [[nodiscard]] Ticks lag_percentile(std::uint64_t percent) const {
    const std::uint64_t rank = (std::reduce(lags.begin(), lags.end()) * percent + 99) / 100;
    std::size_t lag = 0;
    for (std::uint64_t passed = lags[0]; passed < rank;) passed += lags[++lag];
    return static_cast<Ticks>(lag);
  }
};

// A bot notes the last tick that the server has sent, empties its socket, and is judged against
// that tick. So its own lateness costs the server nothing, while silence from the server counts.
class Crowd final : public Trial {
 public:
  explicit Crowd(const Workload& workload) : workload_(workload) {}

  Result<> start(const World& world) override {
    const std::vector<EntityId> players = world.all_with<Player>();
    if (players.size() != workload_.players) return fail("some of the crowd have left");
    std::ranges::copy(players, log_->ids.begin());
    log_->count = players.size();
    full_at_ = world.now() + PoseLog::max_lag;
    return {};
  }

  void after_simulate(const World& world) override {
    const Tick tick = world.now() - 1;
    for (std::size_t player = 0; player < log_->count; ++player)
      log_->at(tick, player) = to_pose(whereabouts(world, log_->ids[player]));
    log_->logged = tick;
  }

  Result<> after_tick(Simulation&) override {
    log_->sent = log_->logged.load();
    return {};
  }

  [[nodiscard]] bool ready() const override { return log_->sent.load() >= full_at_; }

  [[nodiscard]] Figures figures() const override {
    const auto lag_ms = [&](std::uint64_t percent) {
      return workload_.rate.seconds(sight_->lag_percentile(percent)) * 1000;
    };
    return {{"others_in_view_mean", sight_->others / sight_->turns, "players in a mirror"},
            {"others_in_view_min", sight_->fewest_others, "in any mirror, at any time"},
            {"busiest_client_bytes_per_second",
             sight_->busiest_bytes_per_tick * workload_.rate.per_second, "as the budget counts"},
            {"budget_bytes_per_second", workload_.client_bytes_per_second, "for each client"},
            {"stalest_near_ms", lag_ms(100), "the longest lag of a player within 18 m"},
            {"stalest_near_ms_p99", lag_ms(99), "the longest in a hundred, of those who move"}};
  }

  [[nodiscard]] Result<> verify() const override {
    if (sight_->fewest_others + 1 == workload_.players) return {};
    return fail("a player of the crowd saw only {} others", sight_->fewest_others);
  }

  void take_over(Swarm& swarm) override {
    swarm.watch_turns({[this] { seen_ = log_->sent; }, std::bind_front(&Crowd::judge, this)});
  }

  void hand_back(Swarm& swarm) override {
    swarm.watch_turns({});
    for (const auto& [avatar, count] : byte_counts_) {
      if (count.ticks == 0) continue;
      sight_->busiest_bytes_per_tick =
          std::max(sight_->busiest_bytes_per_tick,
                   static_cast<double>(count.bytes) / static_cast<double>(count.ticks));
    }
  }

 private:
  // What a bot has received since its first turn.
  struct ByteCount {
    Tick from{};
    std::uint64_t bytes_before = 0;
    Ticks ticks = 0;
    std::uint64_t bytes = 0;
  };

  void judge(const Client& client) {
    ByteCount& count =
        byte_counts_.try_emplace(client.avatar(), ByteCount{seen_, client.received_bytes()})
            .first->second;
    count.ticks = seen_ - count.from;
    count.bytes = client.received_bytes() - count.bytes_before;

    const PoseLog& log = *log_;
    const auto viewer = static_cast<std::size_t>(
        std::ranges::lower_bound(log.players(), client.avatar()) - log.players().begin());
    const Vec2 eye = to_ground(log.at(seen_, viewer)).at;
    std::size_t others = 0;
    for (std::size_t player = 0; player < log.count; ++player) {
      if (player == viewer) continue;
      const Mirrored* other = client.mirror().find(log.ids[player]);
      if (other != nullptr) ++others;
      const Pose truth = log.at(seen_, player);
      const double metres = distance(to_ground(truth).at, eye);
      if (metres > near_metres) continue;
      const Ticks lag = other != nullptr
                            ? log.lag(player, to_pose(std::get<Ground>(other->location)), seen_,
                                      metres > exact_metres)
                            : PoseLog::max_lag;
      // Those who lie still and are known to would only flatter the percentile.
      if (lag > 0 || truth != log.at(seen_ - 1, player))
        ++sight_->lags[static_cast<std::size_t>(lag)];
    }
    ++sight_->turns;
    sight_->others += static_cast<double>(others);
    sight_->fewest_others = std::min(sight_->fewest_others, others);
  }

  Workload workload_;
  SharedMemory<PoseLog> log_;
  SharedMemory<Sight> sight_;
  Tick full_at_{};  // From then on the log reaches back as far as any lag.

  // The bots'.
  Tick seen_{};
  std::map<EntityId, ByteCount> byte_counts_;
};

}  // namespace

std::unique_ptr<Trial> crowd_trial(const Workload& workload) {
  return std::make_unique<Crowd>(workload);
}

}  // namespace patina
