#include <algorithm>
#include <vector>

#include "server/ecs/world.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"
#include "server/mechanics/rust/rust.hpp"
#include "tests/bench/field.hpp"
#include "tests/bench/storms.hpp"

namespace patina {
namespace {

// Setting every item's count is a storm of its own, so it is spread over this long, and has been
// saved before the measurement begins.
constexpr double priming_seconds = 2;
constexpr double calming_seconds = 1.5;

class RustStorm final : public Trial {
 public:
  explicit RustStorm(const Workload& workload) : workload_(workload) {}

  Result<> start(const World& world) override {
    for (const EntityId id : world.entities().all()) {
      if (world.part<Rustable>(id) != nullptr) items_.push_back({id});
    }
    now_ = world.now();
    calm_at_ = now_ + workload_.rate.ticks(priming_seconds + calming_seconds);
    // Early enough for its deltas and its save to be measured too.
    storm_at_ = calm_at_ + workload_.rate.ticks(workload_.seconds / 3);
    return {};
  }

  Result<> after_tick(Simulation& simulation) override {
    const World& world = simulation.world();
    now_ = world.now();
    const auto priming_ticks = static_cast<std::size_t>(workload_.rate.ticks(priming_seconds));
    const std::size_t until = std::min(primed_ + items_.size() / priming_ticks + 1, items_.size());
    while (primed_ < until) PATINA_TRY(prime(simulation, items_[primed_++]));

    if (now_ == storm_at_) {
      // Carrying an item has paused its count.
      for (Primed& item : items_) {
        const Ground* ground = on_ground(world, item.id);
        if (ground != nullptr && item.lay_at != *ground) PATINA_TRY(prime(simulation, item));
      }
      rusty_before_ = count_rusty(world);
    }
    if (now_ == storm_at_ + 1) rusted_ = count_rusty(world) - rusty_before_;
    return {};
  }

  [[nodiscard]] bool ready() const override { return now_ >= calm_at_; }
  [[nodiscard]] bool over() const override { return now_ > storm_at_ + workload_.rate.ticks(1); }

  [[nodiscard]] Figures figures() const override {
    return {{"rusted_in_one_tick", rusted_, "items, counted before and after it"}};
  }

  [[nodiscard]] Result<> verify() const override {
    if (std::cmp_greater_equal(rusted_, workload_.items)) return {};
    return fail("only {} of {} items rusted in one tick", rusted_, workload_.items);
  }

 private:
  struct Primed {
    EntityId id{};
    std::optional<Ground> lay_at{};
  };

  // Leaves it just the time on the ground that it takes to rust in the storm's tick.
  Result<> prime(Simulation& simulation, Primed& item) const {
    const Ground* ground = on_ground(simulation.world(), item.id);
    if (ground == nullptr) return {};
    item.lay_at = *ground;
    const double seconds = stormy_rust_seconds - workload_.rate.seconds(storm_at_ + 1 - now_);
    return command(simulation, fmt::format("set {} ground_seconds {}", raw(item.id), seconds));
  }

  [[nodiscard]] std::ptrdiff_t count_rusty(const World& world) const {
    return std::ranges::count_if(items_, [&](const Primed& item) {
      return world.alive(item.id) &&
             has_condition(world, item.id, world.part<Rustable>(item.id)->rusty);
    });
  }

  Workload workload_;
  std::vector<Primed> items_;
  std::size_t primed_ = 0;
  Tick now_{};  // The next to run.
  Tick calm_at_{};
  Tick storm_at_{};
  std::ptrdiff_t rusty_before_ = 0;
  std::ptrdiff_t rusted_ = 0;
};

}  // namespace

std::unique_ptr<Trial> rust_storm_trial(const Workload& workload) {
  return std::make_unique<RustStorm>(workload);
}

}  // namespace patina
