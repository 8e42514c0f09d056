// Bots fight in the yard on a bad network.

#include <array>
#include <cstdlib>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "client/bot/action_counts.hpp"
#include "client/bot/bot.hpp"
#include "server/game/cues.hpp"
#include "server/game/space/space.hpp"
#include "server/game/use/use.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// Counts rounds from Bundles alone, and keeps the books of those that come and go.
class Brawl {
 public:
  explicit Brawl(std::uint64_t seed)
      : game({.feature = [this](Setup& setup) { watch(setup.world); },
              .link = {.loss = 0.1, .duplication = 0.1, .delay = 20ms, .jitter = 40ms},
              .map = "yard",
              .seed = seed}) {
    expected_rounds = rounds();
    for (std::uint64_t number = 0; number < 6; ++number) {
      fighters_.push_back({&game.connect({.name = "bot"}), Bot(mix(seed, number))});
    }
  }

  void step(bool playing = true) {
    for (auto& [actor, bot, counter] : fighters_) {
      actor->client.steer(playing ? bot.decide(actor->client) : Input{});
      if (actor->client.state() == Client::State::playing) {
        counter.watch(actor->client, std::exchange(actor->cues, {}), actions);
      }
    }
    game.step();
    for (const PlacedCue& placed : game.world().resource<Cues>().of_last_tick) {
      const bool gun = game.world().type(placed.cue.type).initial.find(loaded_) != nullptr;
      if (placed.cue.kind == use_cue && gun) --expected_rounds;
    }
  }

  // Something that no bot would do.
  void meddle(Random& random) {
    Actor*& actor = fighters_[random.below(fighters_.size())].actor;
    if (actor->client.state() != Client::State::playing) return;
    const auto who = raw(EntityId{*actor});
    constexpr std::array types{"ammo_9mm", "ammo_gauge", "ammo_sniper",
                               "shotgun",  "magnum",     "grenade"};
    const auto action = random.below(8);
    if (action == 0) {
      game.ask(fmt::format("set {} health 0", who));
    } else if (action == 1) {
      actor->client.leave();
      actor = &game.connect_as(actor->key, {.name = "bot"});
    } else if (action == 2) {
      game.value(fmt::format("input {} reload", who));
    } else {
      game.ask(fmt::format("give {} {}", who, types[random.below(types.size())]));
    }
  }

  // One that burns has news in every second, so the world would never stand still.
  void remove_torches() {
    for (const EntityId id : game.world().entities().all()) {
      if (game.world().type_of(id).name == "base:torch") game.despawn(id);
    }
  }

  [[nodiscard]] std::int64_t rounds() {
    std::int64_t total = 0;
    for (const EntityId id : game.world().entities().all()) {
      total += rounds_in(game.world().bundle(id, Audience::server));
    }
    return total;
  }
  [[nodiscard]] bool all_in_sync() const {
    return std::ranges::all_of(fighters_,
                               [&](const auto& one) { return game.in_sync(*one.actor); });
  }

 private:
  struct Fighter {
    Actor* actor = nullptr;
    Bot bot;
    ActionCounter counter{};
  };

  [[nodiscard]] std::int64_t rounds_in(const Bundle& state) const {
    std::int64_t total = 0;
    for (const Key key : round_keys_) total += state.get<std::int64_t>(key);
    return total;
  }

  // A box that a dropped pouch became is no spawn of rounds. It is the only kind made on the
  // ground.
  void watch(World& world) {
    for (const char* name :
         {"loaded", "spare", "rounds", "reserve", "pouch.9mm", "pouch.gauge", "pouch.sniper"}) {
      round_keys_.push_back(world.keys().find(name).value());
    }
    loaded_ = round_keys_.front();
    world.observe<Spawned>([this](World& changed, const Spawned& event) {
      if (on_ground(changed, event.id) != nullptr) return;
      expected_rounds += rounds_in(changed.type_of(event.id).initial);
    });
  }

  std::vector<Key> round_keys_;
  Key loaded_{};
  std::vector<Fighter> fighters_;

 public:
  std::int64_t expected_rounds = 0;
  ActionCounts actions;
  Scenario game;
};

TEST(Brawl, RoundsChangeOnlyByShotsAndSpawnsAndEveryMirrorEndsRight) {
  setenv("RC_PARAMS", "seed=1 max_success=8", 0);
  EXPECT_TRUE(rc::check([] {
    const auto seed =
        *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    Brawl brawl(seed);
    Random random(seed);
    for (int tick = 0; tick < 40 * 30; ++tick) {
      if (random.chance(0.1)) brawl.meddle(random);
      brawl.step();
      RC_ASSERT(brawl.rounds() == brawl.expected_rounds);
    }
    brawl.remove_torches();
    for (int tick = 0; tick < 25 * 30; ++tick) brawl.step(false);
    RC_ASSERT(brawl.all_in_sync());
  }));
}

TEST(Brawl, BotsUseEveryKindOfItem) {
  Brawl brawl(1);
  for (int tick = 0; tick < 120 * 30; ++tick) brawl.step();
  const ActionCounts& actions = brawl.actions;
  for (const auto count : {actions.shots, actions.reloads, actions.swings, actions.supplies,
                           actions.fuses, actions.throws, actions.deaths}) {
    EXPECT_GT(count, 0);
  }
}

}  // namespace
}  // namespace patina
