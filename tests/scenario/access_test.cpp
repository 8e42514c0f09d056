// Who may touch what, and for how long: open containers, stashes and locks.

#include "server/game/chests/chests.hpp"
#include "server/game/chests/stashes.hpp"
#include "server/game/transactions/stowing.hpp"
#include "tests/support/item_game.hpp"

namespace patina {
namespace {

// The player cy has a client, and a hammer.
class Access : public testing::Test {
 protected:
  Access() { game.play("give cy hammer as tool"); }

  void open_own_bag() {
    game.play("give cy sack as box; give box coin as prize; request cy open box");
  }
  void open_chest() {
    game.play("spawn chest 31 10 as box; give box coin as prize; request cy open box");
    game.step(2);
    ASSERT_TRUE(cy.sees(game.id("prize")));
  }
  // The next move is refused before any tick has run, and then the window closes.
  void expect_no_access(const char* taking = "out of reach", const char* putting = "out of reach") {
    EXPECT_REFUSED(game, "request cy move prize cy", taking);
    EXPECT_REFUSED(game, "request cy move tool box", putting);
    game.step(3);
    EXPECT_EQ(open_container_of(game.world(), cy), EntityId::none);
    EXPECT_FALSE(cy.sees(game.id("prize")));
    EXPECT_TRUE(game.in_sync(cy));
  }

  ItemGame game;
  Actor& cy = game.join("cy", {30, 10});
};

TEST_F(Access, EndsWhenTheOpenBagIsDropped) {
  open_own_bag();
  game.play("request cy drop box");
  expect_no_access("out of reach", "not open");
}

TEST_F(Access, EndsWhenTheBagAroundTheOpenBagIsDropped) {
  open_own_bag();
  game.play("give cy sack as outer; request cy move box outer; request cy drop outer");
  expect_no_access();
}

TEST_F(Access, EndsWhenTheOpenBagIsStolen) {
  game.play(
      "give cy sack as box; give box coin as prize; request cy drop box; request cy open box");
  game.step(2);
  EXPECT_TRUE(cy.sees(game.id("prize")));
  game.play("teleport bob 30 10.9; request bob move box bob");
  expect_no_access();
}

TEST_F(Access, EndsWhenTheOpenBagIsTraded) {
  open_own_bag();
  game.play(R"(teleport bob 30 12; request cy trade bob; request bob trade cy
               request cy offer box; request cy accept; request bob accept; expect box holder bob)");
  expect_no_access();
}

TEST_F(Access, EndsWhenThePlayerWalksOff) {
  open_chest();
  game.teleport(cy, {27, 10});
  expect_no_access();
}

TEST_F(Access, EndsWhenThePlayerIsKilled) {
  open_chest();
  game.play("set cy health 0");
  expect_no_access("cannot do that now", "cannot do that now");
  game.run(4s);
  game.teleport(cy, {30, 10});
  EXPECT_REFUSED(game, "request cy move prize cy", "out of reach");
}

TEST_F(Access, EndsWhenTheChestIsDestroyed) {
  open_chest();
  const std::string move = fmt::format("request cy move tool {}", raw(game.id("box")));
  game.play("set box health 0");
  EXPECT_REFUSED(game, move, "nothing has the id");
  game.step(2);
  EXPECT_EQ(cy.number(cy, "browsing"), 0);
  EXPECT_EQ(game.total("coin"), 1);
}

TEST_F(Access, EndsWhenTheChestIsLocked) {
  game.play(R"(spawn safe 31 10 as box; give box coin as prize; set box locked false
               request cy open box; give bob key; teleport bob 32 10; request bob lock box)");
  expect_no_access("out of reach", "not open");
}

TEST_F(Access, NeverReachesAnothersThingsAClosedChestOrThroughAWall) {
  game.play("teleport bob 30 10.8; give bob sack as his; give his coin as money");
  for (const char* request : {"move money cy", "move tool his", "drop his", "swap tool his",
                              "wear his", "sort his", "place tool his 1"})
    EXPECT_REFUSED(game, fmt::format("request cy {}", request), "out of reach");
  EXPECT_REFUSED(game, "request cy move tool bob", "only a trade");
  EXPECT_REFUSED(game, "request cy open his", "nothing in reach");
  game.play("spawn chest 31 10 as box; give box coin as prize");
  EXPECT_REFUSED(game, "request cy move prize cy", "out of reach");
  EXPECT_REFUSED(game, "request cy move tool box", "not open");
  game.play("spawn chest 51.4 50 as far; teleport cy 49.6 50; spawn key 49.6 50 1 as above");
  EXPECT_REFUSED(game, "request cy open far", "nothing in reach");
  EXPECT_REFUSED(game, "request cy move above cy", "out of reach");
}

TEST_F(Access, ABagNeverGoesInsideItselfAtAnyDepth) {
  game.play("give cy sack as a; give a sack as b; give b sack as c");
  for (const char* request :
       {"move a a", "move a b", "move a c", "move b c", "place a c 2", "swap a c", "swap c a"})
    EXPECT_REFUSED(game, fmt::format("request cy {}", request), "inside itself");
}

TEST_F(Access, AStashIsEachPlayersOwnAndNoOtherClientIsSentIt) {
  Actor& di = game.join("di", {32, 10});
  game.play("spawn locker 31 10 as locker; request cy open locker; request cy move tool locker");
  game.step(3);
  const EntityId tool = game.id("tool");
  EXPECT_TRUE(cy.sees(tool));
  game.play("request di open locker; give di coin as hers; request di move hers locker");
  for (int tick = 0; tick < 5; ++tick) {
    EXPECT_FALSE(di.sees(tool));
    game.step();
    EXPECT_FALSE(cy.sees(game.id("hers")));
  }
  EXPECT_TRUE(di.sees(game.id("hers")));
  EXPECT_REFUSED(game, "request di move tool di", "out of reach");
  const EntityId storage = game.holder(tool);
  EXPECT_REFUSED(game, fmt::format("request di move hers {}", raw(storage)), "out of reach");
  EXPECT_REFUSED(game, fmt::format("request cy drop {}", raw(storage)), "out of reach");
}

TEST_F(Access, AStashOutlastsDeathAndIsReachedOnlyAtALocker) {
  game.play("spawn locker 31 10 as locker; request cy open locker");
  game.stack("cy", "scrap", 5, "pile");
  game.play("request cy move pile locker; expect cy weight 0; teleport cy 10 11");
  EXPECT_REFUSED(game, "request cy drop pile", "out of reach");
  EXPECT_REFUSED(game, "request cy craft vest", "you need 5");
  game.play("request cy trade ada; request ada trade cy");
  EXPECT_REFUSED(game, "request cy offer pile", "only what you carry");
  game.play("set cy health 0; step 100; despawn locker; spawn locker 41 10 as another");
  game.play("teleport cy 40 10; request cy open another; request cy move pile cy");
  game.play("expect pile holder cy");
}

TEST(Stashes, MovingOneItemInOneOf2000SendsThatItemAlone) {
  ItemGame game("[object.vault]\nstash = { grid = [50, 50] }", {.audits = false});
  Actor& cy = game.join("cy", {30, 10});
  game.play("spawn vault 31 10 as vault; request cy open vault; give cy key as moved");
  game.play("request cy move moved vault");
  World& world = game.world();
  const EntityId storage = storage_of(world, cy, game.id("vault"));
  ASSERT_TRUE(transact(world, [&](Transaction& filling) {
    return give(filling, storage, world.type_of(game.id("moved")).id, 1999);
  }));
  game.run_until([&] { return cy.items_of(storage).size() == 2000; });
  game.step(10);
  const auto bytes_in_five_ticks = [&] {
    const std::uint64_t before = cy.client.received_bytes();
    game.step(5);
    return cy.client.received_bytes() - before;
  };
  const std::uint64_t idle = bytes_in_five_ticks();
  cy.request("place", {game.id("moved"), game.id("vault"), std::int64_t{2500}});
  EXPECT_LT(bytes_in_five_ticks(), idle + 150);
  game.play("expect moved slot 2500");
  EXPECT_TRUE(game.in_sync(cy));
}

TEST(Locks, AChestOpensForAKeyInAnyBagAndCanBeLockedAgain) {
  ItemGame game;
  game.play("spawn safe 11 10 as box; give box coin as prize");
  EXPECT_REFUSED(game, "request ada open box", "locked: you need key");
  game.play("input ada interact; step 1; expect box locked true");
  game.play("give ada sack as bag; give bag key as key; request ada open box");
  game.play("request ada move prize ada; request ada lock box; expect box locked true");
  game.play("request ada open box");
  EXPECT_REFUSED(game, "request bob lock box", "out of reach");
  game.play("despawn key");
  EXPECT_REFUSED(game, "request ada lock box", "you need key");
}

TEST(Locks, ADoorStaysShutWithoutItsKeyAndMayUseOneUp) {
  ItemGame game(R"(
    [item.token]
    stack = 5
    [object.gate]
    extends = "base:door"
    lock = { key = "token", uses_up_key = true })");
  game.play("spawn gate 11 10 as gate; input ada interact; step 1; expect gate open false");
  game.stack("ada", "token", 2, "tokens");
  game.play("input ada interact; step 1; expect gate open true; expect tokens quantity 1");
  EXPECT_REFUSED(game, "request ada lock gate", "close it first");
  game.play("input ada interact; step 1; input ada interact; step 1; expect gate open true");
  EXPECT_EQ(game.total("token"), 1);
}

TEST(Refusals, SayWhyAHolderOrASlotTakesNothing) {
  ItemGame game;
  game.play("give ada key as key; teleport bob 10 10.8; spawn anvil 10.5 10 as anvil");
  EXPECT_REFUSED(game, "request ada move key bob", "only a trade");
  EXPECT_REFUSED(game, "request ada move key anvil", "not a container");
  EXPECT_REFUSED(game, "request ada place key ada 99", "has no slot 99");
}

TEST(Stashes, NoCommandMakesAStorage) {
  ItemGame game;
  EXPECT_REFUSED(game, "spawn own:locker/storage 20 20", "only when a character opens");
  EXPECT_THAT(game.error("give ada own:locker/storage"), HasSubstr("storage"));
  EXPECT_EQ(game.total("own:locker/storage"), 0);
}

}  // namespace
}  // namespace patina
