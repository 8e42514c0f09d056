// Stacks: splitting, merging, picking up, their timers, and the transactions that change them.

#include "server/game/audits.hpp"
#include "server/game/transactions/stowing.hpp"
#include "tests/support/item_game.hpp"

namespace patina {
namespace {

TEST(Stacks, SplittingNoneLessThanNoneAllOrMoreIsRefused) {
  ItemGame game;
  game.stack("ada", "scrap", 10, "pile");
  EXPECT_REFUSED(game, "request ada split pile 0", "gives 1 to 9, not 0");
  EXPECT_REFUSED(game, "request ada split pile -1", "gives 1 to 9, not -1");
  EXPECT_REFUSED(game, "request ada split pile 10", "gives 1 to 9");
  EXPECT_REFUSED(game, "request ada split pile 11", "gives 1 to 9");
  EXPECT_REFUSED(game, "request ada drop pile 11", "only 10");
  EXPECT_REFUSED(game, "set pile quantity 0", "out of range");
  EXPECT_REFUSED(game, "set pile quantity 51", "out of range");
  game.play("give ada hammer as tool; give ada key");
  EXPECT_REFUSED(game, "request ada split tool 1", "cannot be split");
  EXPECT_REFUSED(game, "request ada split pile 3", "no room");
  EXPECT_EQ(game.total("scrap"), 10);
}

TEST(Stacks, MergingPastTheMaximumLeavesTheRest) {
  ItemGame game;
  game.stack("ada", "scrap", 30, "one");
  game.stack("ada", "scrap", 35, "other");
  game.play("request ada merge one other; expect other quantity 50; expect one quantity 15");
  EXPECT_REFUSED(game, "request ada merge one other", "full");
  EXPECT_EQ(game.total("scrap"), 65);
}

TEST(Stacks, NoneMergesWithItselfOrWithOneThatDiffers) {
  ItemGame game;
  game.stack("ada", "nail", 5, "clean");
  game.stack("ada", "nail", 5, "other");
  game.stack("ada", "coin", 5, "purse");
  EXPECT_REFUSED(game, "request ada merge clean clean", "itself");
  EXPECT_REFUSED(game, "request ada merge clean purse", "do not stack");
  game.play("set other label Mine");
  EXPECT_REFUSED(game, "request ada merge other clean", "differ");
  game.play("set other label nail; condition other rusty on");
  EXPECT_REFUSED(game, "request ada merge other clean", "differ in 'rusty'");
  EXPECT_REFUSED(game, "request ada merge clean other", "differ in 'rusty'");
  game.play("condition clean rusty on; request ada merge other clean; expect clean rusty true");
  game.play("expect " + game.play("request ada split clean 1") + " rusty true");
}

TEST(Stacks, WhatHoldsThingsNeverStacks) {
  ItemGame game("[item.box]\nstack = 5\ninventory = { slots = 1 }");
  game.play("give ada box as one; give ada box as other");
  EXPECT_REFUSED(game, "request ada merge one other", "does not stack");
  EXPECT_REFUSED(game, "set one quantity 2", "out of range");
}

TEST(Stacks, ASplitThatIsSentTwiceActsOnce) {
  ItemGame game;
  Actor& cy = game.join("cy", {30, 10});
  game.stack("cy", "scrap", 10, "pile");
  const NumberedRequest split{1, {"split", {game.id("pile"), std::int64_t{3}}}};
  for (int count = 0; count < 2; ++count) cy.transport.send({}, Channel::control, encode(split));
  game.step(3);
  game.play("expect pile quantity 7; expect cy carried 2");
  EXPECT_EQ(cy.number(game.id("pile"), "quantity"), 7);
  EXPECT_EQ(cy.look_of(game.id("pile")).description, "Bent metal.");
}

TEST(Stacks, ASplitCopiesTheGroundTimerAndAMergeKeepsTheHigher) {
  ItemGame game;
  game.play("spawn nail 20 10 as old; set old quantity 10; step 90");
  game.play("teleport ada 20.5 10; request ada move old ada; teleport ada 10 10");
  const std::string part = game.play("request ada split old 4");
  game.play("expect " + part + " ground_seconds 3");
  game.stack("ada", "nail", 10, "fresh");
  game.play("request ada merge " + part + " fresh; expect fresh ground_seconds 3");
  game.play("set fresh ground_seconds 0; request ada merge fresh old; expect old ground_seconds 3");

  const std::string dropped = game.play("request ada drop old 2");
  game.play("step 59; expect " + dropped + " rusty false; step 1; expect " + dropped +
            " rusty true; expect old rusty false");
}

TEST(Stacks, BothPartsOfOneThatIsSplitOnTheGroundRustOnTime) {
  ItemGame game;
  game.play("spawn nail 20 10 as pile; set pile quantity 10; step 120; teleport ada 20.5 10");
  const std::string part = game.play("request ada split pile 4");
  game.play("teleport ada 10 10; step 29; expect " + part + " rusty false; step 1");
  game.play("expect " + part + " rusty true; expect pile rusty true");
}

TEST(Stacks, APickUpTopsUpThenFillsSlotsThenAWornBagAndLeavesTheRest) {
  ItemGame game("[item.belt]\nwearable = { slot = 'back' }\ninventory = { slots = 1 }");
  game.play("give ada belt as belt; request ada wear belt; give ada hammer");
  game.stack("ada", "scrap", 45, "own");
  game.play("spawn scrap 10 10 as first; set first quantity 50; step 1");
  game.play("expect own quantity 50; expect first quantity 45; expect first holder ada");
  game.play("spawn scrap 10 10 as second; set second quantity 50; step 1");
  game.play("expect first quantity 50; expect second quantity 45; expect second holder belt");
  game.play("spawn scrap 10 10 as third; set third quantity 50; step 2");
  game.play("expect second quantity 50; expect third quantity 45; expect third location ground");
  EXPECT_EQ(game.total("scrap"), 195);
}

TEST(Stacks, ARustyPickUpTopsUpNoCleanStack) {
  ItemGame game;
  game.stack("ada", "nail", 5, "clean");
  game.play("spawn nail 10 10 as brown; condition brown rusty on; step 1");
  game.play("expect clean quantity 5; expect brown holder ada; expect brown rusty true");
}

TEST(Stacks, TwoWhoReachOneStackShareItAndNoMore) {
  ItemGame game;
  game.stack("ada", "scrap", 47, "hers");
  game.play("give ada key; give ada key; teleport bob 10 11");
  game.play("spawn scrap 10 10.4 as pile; set pile quantity 10; step 2");
  game.play("expect hers quantity 50; expect pile holder bob; expect pile quantity 7");
}

TEST(Stacks, WhatIsDroppedIsNotTakenStraightBack) {
  ItemGame game;
  game.stack("ada", "scrap", 10, "pile");
  const std::string dropped = game.play("request ada drop pile 3");
  game.play("step 3; expect pile quantity 7; request ada merge pile " + dropped + " 2; step 3");
  game.play("expect pile quantity 5; expect " + dropped + " quantity 5");
}

TEST(Stacks, AUseTakesOneAndLeavesTheOthersFresh) {
  ItemGame game(R"(
    [item.pill]
    stack = 9
    supply = { effects = { heal = 1 } }
    [patch."base:banana"]
    stack = 9
    [patch."base:grenade"]
    stack = 9)");
  game.stack("ada", "pill", 2, "pills");
  game.play("set ada health 1; input ada use; step 20; expect pills quantity 1");
  game.play("input ada use; step 20; expect ada health 3");
  EXPECT_EQ(game.total("pill"), 0);

  game.stack("ada", "banana", 3, "bitten");
  game.play("input ada use; step 1; expect bitten quantity 1; expect ada carried 2");
  const EntityId rest = carried_by(game.world(), game.id("ada")).back();
  EXPECT_REFUSED(game, fmt::format("request ada merge bitten {}", raw(rest)), "differ");

  game.play("teleport bob 30 30");
  game.stack("bob", "grenade", 3, "lit");
  game.play("input bob use; step 100");
  EXPECT_EQ(game.total("grenade"), 2);
}

// One of its fields is each item's own, and the other is not.
struct Stamped {
  int serial = 0;
  int purity = 100;

  static Fields fields() {
    return {field<&Stamped::serial>(256, "serial").settable().in_stacks(Stacking::own),
            field<&Stamped::purity>(257, "purity").settable()};
  }
};

TEST(Stacks, ASplitCopiesEachFieldButThoseThatAreAnItemsOwn) {
  const auto add_stamps = [](patina::Setup& setup) {
    setup.world.declare<Stamped>(starts_with_it);
    setup.each_part("stamped",
                    [&](Type& type, const Reader&) { setup.world.starts_with(type, Stamped{}); });
  };
  ItemGame game("[item.ingot]\nstack = 5\nstamped = {}", {.feature = add_stamps});
  game.stack("ada", "ingot", 4, "bars");
  game.play("set bars serial 7; set bars purity 20");
  const std::string part = game.play("request ada split bars 1");
  game.play("expect " + part + " purity 20; expect " + part + " serial 0");
}

TEST(Transactions, MakeAllTheirChangesOrNone) {
  ItemGame game;
  game.stack("ada", "coin", 40, "purse");
  World& world = game.world();
  const TypeId coin = world.type_of(game.id("purse")).id;
  const TypeId hammer = world.type_of(game.spawn("hammer", {50, 10})).id;
  const auto buy = [&](int hammers) {
    const Result<> done = transact(world, [&](Transaction& purchase) -> Result<> {
      PATINA_TRY(take(purchase, game.id("ada"), coin, 30));
      return give(purchase, game.id("ada"), hammer, hammers);
    });
    world.settle();
    return done;
  };
  const std::uint64_t before = world.hash();
  EXPECT_FALSE(buy(3));
  EXPECT_EQ(world.hash(), before);
  EXPECT_TRUE(buy(2));
  EXPECT_THAT(buy(1).error(), HasSubstr("you need 30 coin, and have 10"));
  game.play("expect purse quantity 10; expect ada carried 3");
}

TEST(Transactions, TheAuditFindsAQuantityThatNoneOfThemChanged) {
  ItemGame game;
  game.stack("ada", "coin", 40, "purse");
  game.world().write<Quantity>(game.id("purse")).count = 41;
  EXPECT_THAT(audit(game.world()), testing::ElementsAre(HasSubstr("there are 41 of own:coin")));
}

}  // namespace
}  // namespace patina
