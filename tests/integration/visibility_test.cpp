// Who is sent what is inside containers.

#include <gmock/gmock.h>

#include "common/random.hpp"
#include "server/game/items/moves.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr const char* bags = R"(
  [item.bag]
  inventory = { slots = 4 }
  auto_pickup = false

  [map.cave]
  extends = "dungeon"
  dungeon = { spawn_points = 0 }
)";

void put(Scenario& game, EntityId item, EntityId holder, Slot slot) {
  ASSERT_TRUE(move_item(game.world(), {item, Stored{{holder, slot}}}));
  game.world().settle();
}

class Visibility : public testing::Test {
 protected:
  void toggle_chest(Actor& who, double degrees) {
    who.aim(degrees);
    who.interact();
    game.step(2);
  }

  Scenario game{{.content = bags}};
  Actor& ada = game.join("ada", {10, 10});
  Actor& bob = game.join("bob", {12, 10});
  const EntityId chest = game.spawn("chest", {11, 10});
};

TEST_F(Visibility, AChestsContentsGoOnlyToThoseWhoHaveItOpen) {
  const EntityId gun = game.give(chest, "magnum");
  game.step(2);
  EXPECT_TRUE(ada.sees(chest));
  EXPECT_FALSE(ada.sees(gun));
  toggle_chest(ada, 0);
  EXPECT_TRUE(ada.sees(gun));
  EXPECT_FALSE(bob.sees(gun));

  ada.request("transfer", {gun});
  game.step(2);
  EXPECT_TRUE(bob.sees(gun));
  ada.request("transfer", {gun});
  game.step(2);
  EXPECT_FALSE(bob.sees(gun));
  game.value("reload");
  game.run(1s);
  EXPECT_TRUE(ada.sees(gun));
  toggle_chest(ada, 0);
  EXPECT_FALSE(ada.sees(gun));
  game.despawn(chest);
  game.step(2);
  EXPECT_TRUE(bob.sees(gun));
}

TEST_F(Visibility, ABagsContentsAndTheirOwnersFieldsGoToItsRootHolderAtAnyDepth) {
  const EntityId gun = game.give(ada, "magnum");
  ada.use();
  game.step(2);
  const double ready = ada.number(gun, "ready");
  ASSERT_GT(ready, 0);
  const EntityId outer = game.give(ada, "bag");
  const EntityId inner = game.give(outer, "bag");
  put(game, gun, inner, 0);
  game.step(2);
  EXPECT_EQ(ada.number(gun, "ready"), ready);
  EXPECT_TRUE(bob.sees(outer));
  EXPECT_FALSE(bob.sees(inner) || bob.sees(gun));

  put(game, outer, bob, 1);
  game.step(2);
  EXPECT_EQ(bob.number(gun, "ready"), ready);
  EXPECT_FALSE(ada.sees(inner) || ada.sees(gun));

  put(game, outer, chest, 0);
  toggle_chest(ada, 0);
  EXPECT_TRUE(ada.sees(outer));
  EXPECT_FALSE(ada.sees(inner) || bob.sees(outer) || bob.sees(gun));
}

// It states no rule: whatever happens in a closed chest, a neighbour is sent the same bytes.
TEST(ClosedChest, MakesNoDifferenceToWhatANeighbourIsSent) {
  const auto bytes_received = [](bool is_busy) {
    Scenario game({.content = bags});
    const EntityId chest = game.spawn("chest", {11, 10});
    Actor& ada = game.join("ada", {10, 10});
    for (int round = 0; round < 20; ++round) {
      const EntityId gun = is_busy ? game.give(chest, "magnum") : EntityId::none;
      game.step(3);
      if (is_busy) game.condition(gun, "rare");
      game.teleport(ada, {round % 2 == 0 ? 90.0 : 10.0, 10});
      game.step(3);
      if (is_busy && round > 2) game.despawn(gun);
    }
    return ada.client.received_bytes();
  };
  EXPECT_EQ(bytes_received(true), bytes_received(false));
}

class Shuffling : public testing::TestWithParam<const char*> {};

TEST_P(Shuffling, EveryMirrorEndsUpRight) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Scenario game({.content = bags, .map = GetParam(), .seed = seed});
    Random random(seed);
    std::vector<Actor*> players;
    for (const char* name : {"ada", "bob", "cyd"}) players.push_back(&game.connect({name}));
    game.run(1s);
    const Vec2 middle = game.position(*players[0]);
    const auto floor = static_cast<int>(game.number(*players[0], "floor"));
    std::vector<EntityId> holders{game.spawn("chest", middle + Vec2{0.4, 0}, floor)};
    std::vector<EntityId> items;
    for (Actor* player : players) {
      holders.push_back(*player);
      player->connection.down = {.loss = seed % 2 == 0 ? 0.2 : 0, .delay = 40ms};
    }
    for (int count = 0; count < 8; ++count) {
      items.push_back(game.spawn(count < 4 ? "bag" : "magnum", middle, floor));
      if (count < 4) holders.push_back(items.back());
    }
    const auto any = [&](const auto& list) { return list[random.below(list.size())]; };
    for (int round = 1; round <= 400; ++round) {
      for (std::uint64_t moves = random.below(3); moves > 0; --moves) {
        const Location to = random.chance(0.15)
                                ? Location{Ground{middle, floor}}
                                : Stored{{any(holders), static_cast<Slot>(random.below(3))}};
        std::ignore = move_item(game.world(), {any(items), to});
        game.world().settle();
      }
      Actor& player = *any(players);
      const Vec2 to = middle + Vec2{random.chance(0.3) ? 45.0 : -0.4, 0};
      if (random.chance(0.1))
        game.ask(fmt::format("teleport {} {} {} {}", raw(EntityId(player)), to.x, to.y, floor));
      if (random.chance(0.2)) player.interact();
      if (random.chance(0.1)) game.condition(any(items), "rare", random.chance(0.5));
      game.step();
      if (round % 50 != 0) continue;
      for (const Actor* seer : players) game.run_until([&] { return game.in_sync(*seer); });
    }
    for (const Actor* player : players) EXPECT_FALSE(player->ended()) << player->client.farewell();
  }
}

INSTANTIATE_TEST_SUITE_P(Visibility, Shuffling, testing::Values("empty", "cave"));

}  // namespace
}  // namespace patina
