// Under any inputs from several clients on a bad network, every item has exactly one location on
// every tick, and every mirror equals the server's view once things stand still.

#include <array>
#include <cstdlib>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "server/game/space/space.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// A short view in a small world, so that things leave it and come back all the time.
constexpr const char* chaos_content = R"(
  [patch."base:player"]
  view = 6
  [item.bag]
  inventory = { slots = 2 }
  [item.sword]
  carry = { group = "swords" }
  [map.pit]
  size = [24, 12]
  floors = 2
  walls = [{ x = 11, y = 8, width = 1, height = 4 }]
  starts = [{ x = 8, y = 2, width = 6, height = 4 }]
)";
constexpr std::array types{"magnum", "rifle", "bag", "sword", "bat"};

class Chaos {
 public:
  explicit Chaos(std::uint64_t seed)
      : game_({.content = chaos_content,
               .link = {.loss = 0.3, .duplication = 0.3, .delay = 10ms, .jitter = 120ms},
               .map = "pit",
               .seed = seed,
               .server = {.client_bytes_per_second = seed % 2 == 0 ? 32000U : 2000U}}) {
    Random random(seed);
    for (int item = 0; item < 24; ++item) spawn(random);
    for (int player = 0; player < 4; ++player) actors_.push_back(&game_.join("p", spot(random)));
  }

  // Each number stands for one action and the ticks after it, so a failing list shrinks well.
  void act(std::uint32_t number) {
    Random random(number);
    Actor*& actor = actors_[random.below(actors_.size())];
    const EntityId item =
        *std::next(items_.begin(), static_cast<long>(random.below(items_.size())));
    switch (random.below(16)) {
      case 0:
        actor->release(Button::drop);
        actor->use();
        break;
      case 1:
        actor->reload();
        break;
      case 2:
      case 3:
        actor->drop();
        break;
      case 4:
      case 5:
        actor->interact();
        break;
      case 6:
        actor->select(1 + static_cast<int>(random.below(3)));
        break;
      case 7:
        actor->aim(random.between(0, 360));
        break;
      case 8:
        actor->stop();
        if (random.chance(0.5)) actor->press(Button::drop);
        break;
      case 9:
        game_.teleport(*actor, spot(random), random.chance(0.2) ? 1 : 0);
        break;
      case 10:
        game_.teleport(item, game_.position(*actor),
                       static_cast<int>(game_.number(*actor, "floor")));
        break;
      case 11:
        game_.condition(item, "rare", random.chance(0.5));
        break;
      case 12:
        game_.despawn(item);
        items_.erase(item);
        spawn(random);
        break;
      case 13:
        if (random.chance(0.2)) {
          if (random.chance(0.5)) actor->client.leave();
          actor = &game_.rejoin(*actor);
          game_.teleport(*actor, spot(random));
        }
        break;
      default:
        actor->walk({random.between(-1, 1), random.between(-1, 1)});
    }
    for (auto ticks = random.below(8); ticks > 0; --ticks) step();
  }

  void come_to_rest() {
    for (Actor* actor : actors_) {
      actor->stop();
      actor->release(Button::drop);
    }
    // Long enough for the last inputs to land, and for what they drop to rust.
    for (int tick = 0; tick < 15 * 30; ++tick) step();
    for (const Actor* actor : actors_) {
      RC_ASSERT(actor->client.farewell() == "");
      RC_ASSERT(game_.in_sync(*actor));
      RC_ASSERT(actor->client.unacknowledged_inputs() == 0U);
    }
  }

 private:
  static Vec2 spot(Random& random) { return {random.between(1, 23), random.between(1, 7)}; }

  void spawn(Random& random) {
    const std::string_view type = types[random.below(types.size())];
    const EntityId item = game_.spawn(type, spot(random));
    items_.insert(item);
    if (type == "bag" && items_.size() < 40) items_.insert(game_.give(item, "magnum"));
  }

  // The step itself audits the locations.
  void step() {
    game_.step();
    const World& world = game_.world();
    RC_ASSERT(world.entities().count() == items_.size() + game_.server().players());
    for (const EntityId item : items_) RC_ASSERT(world.has<Place>(item));
  }

  Scenario game_;
  std::vector<Actor*> actors_;
  std::set<EntityId> items_;
};

// RC_PARAMS="seed=N max_success=M" in the environment runs others.
TEST(Chaos, NoItemIsLostOrDoubledAndEveryMirrorEndsRight) {
  setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  EXPECT_TRUE(rc::check([] {
    const auto any = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>());
    Chaos chaos(*rc::gen::noShrink(any));
    const auto actions =
        *rc::gen::scale(6, rc::gen::container<std::vector<std::uint32_t>>(rc::gen::noShrink(any)));
    for (const std::uint32_t action : actions) chaos.act(action);
    chaos.come_to_rest();
  }));
}

}  // namespace
}  // namespace patina
