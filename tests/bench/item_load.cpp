#include "tests/bench/item_load.hpp"

#include <array>
#include <map>
#include <unordered_map>

#include "client/bot/swarm.hpp"
#include "server/ecs/world.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"
#include "server/mechanics/rust/rust.hpp"
#include "tests/bench/child.hpp"
#include "tests/bench/field.hpp"
#include "tests/bench/trader.hpp"

namespace patina {
namespace {

// Up to three in ten players are dead, so the living make up for them.
constexpr Time request_period = std::chrono::milliseconds{700};
// An item that is cleaned rusts again a few seconds later, and clients are sent both changes.
constexpr double cleanings_per_player_second = 0.5;

class ItemLoad final : public Trial {
 public:
  explicit ItemLoad(const Workload& workload) : workload_(workload) {}

  Result<> start(const World& world) override {
    const Arena arena(workload_);
    for (const EntityId id : world.entities().all()) {
      const Ground* ground = on_ground(world, id);
      if (ground != nullptr && world.part<Rustable>(id) != nullptr &&
          std::max(std::abs(ground->at.x - arena.centre), std::abs(ground->at.y - arena.centre)) <
              arena.side / 2.0) {
        in_arena_.push_back(id);
      }
    }
    if (in_arena_.empty()) return fail("nothing in the arena can rust: give more --items");
    return {};
  }

  Result<> after_tick(Simulation& simulation) override {
    const World& world = simulation.world();
    ++ticks_;
    owed_ += cleanings_per_player_second * static_cast<double>(workload_.players) *
             world.rate().seconds(1);
    for (std::size_t tries = 0; owed_ >= 1 && tries < in_arena_.size(); ++tries) {
      const EntityId id = in_arena_[next_++ % in_arena_.size()];
      if (on_ground(world, id) == nullptr || !is_rusty(world, id)) continue;
      PATINA_TRY(command(simulation, fmt::format("condition {} rusty off", raw(id))));
      --owed_;
    }
    for (const EntityId id : world.changed_last_tick<Conditions>()) {
      if (tally_->is_counting && world.part<Rustable>(id) != nullptr && is_rusty(world, id))
        ++rusted_;
    }
    return {};
  }

  // The field must rust before any of it can be cleaned, and then take as long to rust again.
  [[nodiscard]] bool ready() const override {
    return ticks_ > workload_.rate.ticks(2 * field_rusts_seconds);
  }

  [[nodiscard]] Figures figures() const override {
    const auto per_second = [this](std::uint64_t count) {
      return static_cast<double>(count) / to_seconds(tally_->time);
    };
    Figures granted;
    for (std::size_t verb = 0; verb < verbs.size(); ++verb)
      granted.emplace_back(verbs[verb], per_second(tally_->granted[verb]), "");
    return {{"rusted_per_second", per_second(rusted_), "items, on the ground"},
            {"refused_per_second", per_second(tally_->refused), "requests"},
            {"granted_per_second", std::move(granted), "requests, by verb"}};
  }

  void prepare(Swarm& swarm) override {
    swarm.make_requests_with([this](Client& client) { take_turn(client); });
  }
  void take_over(Swarm& /*swarm*/) override {
    began_ = steady_now();
    tally_->is_counting = true;
  }
  void hand_back(Swarm& /*swarm*/) override {
    tally_->is_counting = false;
    tally_->time = steady_now() - began_;
  }

 private:
  static constexpr std::array<std::string_view, 7> verbs{"place", "split", "merge", "craft",
                                                         "trade", "offer", "accept"};

  struct Tally {
    std::atomic<bool> is_counting = false;
    Time time{};
    std::array<std::uint64_t, verbs.size()> granted{};
    std::uint64_t refused = 0;
  };
  struct Customer {
    Trader trader;
    Time due{};
    std::map<std::uint32_t, std::size_t> awaited{};  // Each request's verb, by its number.
  };

  static bool is_rusty(const World& world, EntityId id) {
    return world.alive(id) && has_condition(world, id, world.part<Rustable>(id)->rusty);
  }

  void take_turn(Client& client) {
    if (client.state() != Client::State::playing) return;
    const std::uint64_t seed = scramble(raw(client.avatar()));
    const Time now = steady_now();
    auto& [trader, due, awaited] =
        customers_
            .try_emplace(
                &client,
                Customer{Trader(seed), now + request_period * static_cast<int>(seed % 1000) / 1000})
            .first->second;
    for (const Reply& reply : client.take_replies()) {
      const auto verb = awaited.extract(reply.number);
      if (verb && tally_->is_counting)
        ++(reply.outcome ? tally_->granted[verb.mapped()] : tally_->refused);
    }
    if (now < due) return;
    due = std::max(due + request_period, now);
    const Mirrored* self = client.mirror().find(client.avatar());
    if (self == nullptr || self->state.get<bool>(client.catalog().key(Role::inert))) return;
    const Request request = trader.choose(client, *self);
    if (const auto number = client.request(request))
      awaited[*number] =
          static_cast<std::size_t>(std::ranges::find(verbs, request.verb) - verbs.begin());
  }

  Workload workload_;
  SharedMemory<Tally> tally_;

  // The server's side.
  std::vector<EntityId> in_arena_;
  std::size_t next_ = 0;
  double owed_ = 0;
  std::uint64_t rusted_ = 0;
  Ticks ticks_ = 0;

  // The bots' side.
  std::unordered_map<const Client*, Customer> customers_;
  Time began_{};
};

}  // namespace

std::unique_ptr<Trial> item_load_trial(const Workload& workload) {
  return std::make_unique<ItemLoad>(workload);
}

}  // namespace patina
