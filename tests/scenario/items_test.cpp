// Types, instances, locations and inventories.

#include <array>

#include <gmock/gmock.h>

#include "server/game/audits.hpp"
#include "server/game/items/moves.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = ItemEvent::Kind;

constexpr const char* containers = R"(
  [object.locker]
  inventory = { grid = [8, 8] }
  [item.bag]
  inventory = { slots = 2 }
  [item.pebble]
)";

std::string model_name(const Actor& actor, const View& view) {
  return actor.client.catalog().model(view.at(0).model).name;
}

TEST(Items, AMagnumKeepsItsRoundsThroughEveryMove) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.spawn("magnum", {10, 10});
  EXPECT_EQ(game.number(magnum, "ammo"), 12);
  game.step();
  ada.use();
  game.step();
  ada.drop();
  game.step();
  EXPECT_EQ(game.location(magnum), "ground");
  ada.interact();
  game.step();
  EXPECT_EQ(game.location(magnum), "equipped");
  EXPECT_EQ(game.number(magnum, "ammo"), 11);
  EXPECT_EQ(ada.number(magnum, "loaded") + ada.number(magnum, "spare"), 11);
  EXPECT_EQ(game.count("magnum"), 1);
}

TEST(Items, TwoMagnumsNeverShareAmmoOrMerge) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto used = game.give(ada, "magnum");
  game.set(used, "loaded", 1);
  game.set(used, "spare", 0);
  ada.use();
  game.step();
  ada.drop();
  game.step();
  const auto fresh = game.spawn("magnum", {10, 10});
  ada.interact();
  game.step(2);
  EXPECT_THAT(ada.items_of(ada), ElementsAre(used, fresh));
  EXPECT_EQ(game.number(used, "ammo"), 0);
  EXPECT_EQ(game.number(fresh, "ammo"), 12);
}

TEST(Items, TypeAndBundleRebuildTheWholeItem) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  game.condition(magnum, "rare");
  ada.use();
  game.step();
  game.teleport(magnum, {30, 30});
  game.run(2s);

  World& world = game.world();
  const Type& type = world.type_of(magnum);
  const Bundle state = world.bundle(magnum, Audience::server);
  game.despawn(magnum);
  const auto again = spawn_at(world, type.id, {{30, 30}}, differences(type.initial, state)).value();
  world.settle();
  EXPECT_EQ(world.bundle(again, Audience::server), state);
  EXPECT_EQ(game.number(again, "ammo"), 11);
  EXPECT_EQ(game.run_until([&] { return game.rusty(again); }), 90);
}

TEST(Items, ABundleThatDoesNotFitCreatesNothing) {
  Scenario game;
  const TypeId type = game.world().type_of(game.spawn("magnum", {1, 1})).id;
  Bundle wrong;
  wrong.set(game.world().keys().find("loaded").value(), std::string("six"));
  EXPECT_THAT(spawn_at(game.world(), type, {{2, 2}}, wrong).error(), HasSubstr("'loaded'"));
  EXPECT_EQ(game.count("magnum"), 1);
}

TEST(Items, AFreshInstanceDiffersInNothingAndAnObjectKeepsItsStateTheSameWay) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  const auto pad = game.spawn("magnum_pad", {10, 10});
  game.step();
  const auto changes = [&](EntityId id) {
    return differences(ada.look_of(id).initial, ada.view_of(id).state).entries();
  };
  EXPECT_THAT(changes(magnum), IsEmpty());
  EXPECT_THAT(changes(pad), ElementsAre(Bundle::Entry{ada.client.catalog().key("stock"), 0L}));
}

TEST(Inventory, HasThreeSlotsAndTheEquippedItemKeepsOne) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto first = game.give(ada, "magnum");
  const auto second = game.give(ada, "rifle");
  game.give(ada, "magnum");
  EXPECT_THAT(game.error("give ada magnum as fourth"), HasSubstr("no room"));
  EXPECT_EQ(game.count("magnum"), 2);
  EXPECT_EQ(game.location(first), "equipped");
  EXPECT_EQ(game.location(second), "stored");

  ada.select(2);
  game.step();
  EXPECT_EQ(game.location(first), "stored");
  EXPECT_EQ(game.location(second), "equipped");
  EXPECT_EQ(game.number(first, "slot"), 1);
  EXPECT_EQ(game.number(second, "slot"), 2);
}

TEST(Inventory, AnEmptySlotEmptiesTheHandsAndOneThatDoesNotExistIsIgnored) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  ada.select(4);
  game.step();
  EXPECT_EQ(game.location(magnum), "equipped");
  ada.select(3);
  game.step();
  EXPECT_EQ(game.location(magnum), "stored");
  EXPECT_EQ(game.number(game.give(ada, "rifle"), "slot"), 3);
}

TEST(Inventory, TellsBehavioursOfEachStepOnceItIsWhole) {
  std::vector<Kind> told;
  Scenario game({.feature = [&](patina::Setup& setup) {
    setup.world.observe<ItemEvent>([&](World& world, const ItemEvent& event) {
      told.push_back(event.kind);
      EXPECT_THAT(audit(world), IsEmpty());
    });
  }});
  auto& ada = game.join("ada", {10, 10});
  const auto after_a_second = [&] {
    game.run(1s);
    return std::exchange(told, {});
  };
  game.spawn("magnum", {10, 10});
  EXPECT_THAT(after_a_second(), ElementsAre(Kind::picked_up, Kind::equipped));
  const auto rifle = game.spawn("rifle", {10, 10});
  EXPECT_THAT(after_a_second(), ElementsAre(Kind::picked_up, Kind::stored));
  ada.use();
  EXPECT_THAT(after_a_second(), ElementsAre(Kind::used));
  ada.select(2);
  EXPECT_THAT(after_a_second(), ElementsAre(Kind::unequipped, Kind::stored, Kind::equipped));
  ASSERT_TRUE(move_item(game.world(), {rifle, Ground{{20, 20}}, true}));
  EXPECT_THAT(after_a_second(), ElementsAre(Kind::unequipped, Kind::thrown));
  ada.select(1);
  ada.drop();
  EXPECT_THAT(after_a_second(), ElementsAre(Kind::equipped, Kind::unequipped, Kind::dropped));
}

TEST(Inventory, EveryoneWhoSeesTheCarrierSeesItButOnlyTheOwnerSeesIntoABagOrThePouch) {
  Scenario game({.content = containers});
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {30, 10});
  const auto magnum = game.give(ada, "magnum");
  const auto bag = game.give(ada, "bag");
  const auto pebble = game.give(bag, "pebble");
  const auto locker = game.spawn("locker", {20, 20});
  game.give(locker, "magnum");
  game.set(ada, "pouch.9mm", 40);
  game.step();

  EXPECT_THAT(bob.items_of(ada), ElementsAre(magnum, bag));
  EXPECT_THAT(ada.items_of(bag), ElementsAre(pebble));
  EXPECT_THAT(bob.items_of(bag), testing::IsEmpty());
  EXPECT_THAT(bob.items_of(locker), testing::IsEmpty());
  EXPECT_EQ(ada.number(ada, "pouch.base:9mm"), 40);
  EXPECT_EQ(bob.number(ada, "pouch.base:9mm"), 0);
  EXPECT_EQ(game.location(game.give(ada, "rifle")), "stored") << "the pouch takes no slot";
}

TEST(Inventory, AGridTakesOnlyWhatFits) {
  Scenario game({.content = containers});
  game.value("spawn locker 20 20 as locker");
  EXPECT_THAT(game.error("give locker rifle"), HasSubstr("no room"));
  game.value("give locker pebble as pebble");
  game.value("give locker magnum as first");
  EXPECT_EQ(game.value("get first slot"), "2");
  EXPECT_THAT(game.error("give locker magnum"), HasSubstr("no room"));
  game.value("despawn pebble");
  game.value("despawn first");
  game.value("give locker magnum");
  game.value("give locker magnum");
  EXPECT_THAT(game.error("give locker pebble"), HasSubstr("no room"));
  game.step();
}

TEST(Inventory, AContainerCannotGoIntoItselfOrNestWithoutEnd) {
  Scenario game({.content = containers});
  const auto outer = game.spawn("bag", {20, 20});
  EntityId inner = outer;
  for (int depth = 0; depth < Capacity::max_depth; ++depth) inner = game.give(inner, "bag");
  EXPECT_THAT(game.error(fmt::format("give {} bag", raw(inner))), HasSubstr("nest"));
  EXPECT_THAT(move_item(game.world(), {outer, Stored{{inner, 1}}}).error(), HasSubstr("itself"));
  EXPECT_EQ(game.count("bag"), Capacity::max_depth + 1);
  game.step();
}

TEST(Views, ATypeHasOneForEachLocationAndTheyVanishWithTheItem) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.spawn("magnum", {20, 10});
  game.step();
  const TypeLook& look = ada.look_of(magnum);
  EXPECT_EQ(look.label, "Magnum");
  EXPECT_EQ(model_name(ada, look.ground), "test:cuboid");
  EXPECT_EQ(model_name(ada, look.hand), "test:sphere");
  EXPECT_EQ(model_name(ada, look.inventory), "test:tile");
  EXPECT_EQ(std::pair(look.footprint.width, look.footprint.height), std::pair(4, 8));
  EXPECT_TRUE(look.pad);
  game.despawn(magnum);
  game.step();
  EXPECT_FALSE(ada.sees(magnum));
}

TEST(Ownership, WhatADespawnedCarrierHeldIsOnTheGround) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {20, 10}, 1);
  const std::vector items{game.give(ada, "magnum"), game.give(ada, "rifle"),
                          game.give(bob, "magnum")};
  bob.use();
  game.step();
  game.despawn(ada);
  game.despawn(bob);
  game.step();
  for (const auto item : items) EXPECT_EQ(game.location(item), "ground");
  EXPECT_EQ(game.position(items[1]), (Vec2{10, 10}));
  EXPECT_EQ(game.number(items[2], "floor"), 1);
  EXPECT_EQ(game.number(items[2], "ammo"), 11);
  EXPECT_THAT(ada.client.farewell(), HasSubstr("removed"));
}

TEST(Ownership, ADropWhileTheSamePlayerJoinsAgainLeavesOneGun) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  ada.drop();
  auto& twin = game.rejoin(ada);
  twin.interact();
  game.step(2);
  EXPECT_EQ(game.count("magnum"), 1);
  EXPECT_EQ(game.holder(magnum), twin);
  EXPECT_EQ(game.text(twin, "name"), "ada");
}

TEST(Moves, AVetoedDropOrSwapChangesNothing) {
  Scenario game({.feature = [](patina::Setup& setup) {
    setup.world.write_resource<MoveVetoes>().checks.emplace_back(
        [](const World&, const Move& move) -> Result<> {
          if (held(move.to) == nullptr) return fail("cursed");
          return {};
        });
  }});
  auto& ada = game.join("ada", {10, 10});
  const auto cursed = game.give(ada, "magnum");
  game.give(ada, "magnum");
  game.give(ada, "magnum");
  const auto rifle = game.spawn("rifle", {10, 10});
  ada.drop();
  ada.interact();
  game.step();
  EXPECT_EQ(game.location(cursed), "equipped");
  EXPECT_EQ(game.location(rifle), "ground");
  game.despawn(ada);
  EXPECT_EQ(game.location(cursed), "ground") << "no veto can make an item lose its place";
}

TEST(Moves, IfALaterOneFailsTheEarlierAreTakenBack) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  const auto rifle = game.spawn("rifle", {20, 10});
  const std::string before = game.value("hash");
  const std::array moves{Move{magnum, Ground{{10, 10}}}, Move{rifle, Stored{{ada, 7}}}};
  EXPECT_FALSE(move_items(game.world(), moves));
  EXPECT_EQ(game.value("hash"), before);
  game.step();
}

TEST(Moves, AHandlerMayDespawnTheItemOrTheHolderThatItIsToldAbout) {
  for (const Kind kind : {Kind::picked_up, Kind::equipped, Kind::stored, Kind::unequipped,
                          Kind::dropped, Kind::used}) {
    for (const auto victim : {&ItemEvent::item, &ItemEvent::holder}) {
      int despawned = 0;
      Scenario game({.feature = [&](patina::Setup& setup) {
        setup.world.observe<ItemEvent>([&](World& world, const ItemEvent& event) {
          if (event.kind != kind || event.item == event.holder || !world.alive(event.*victim))
            return;
          despawned += victim == &ItemEvent::item ? 1 : 0;
          world.despawn(event.*victim);
        });
      }});
      auto& ada = game.join("ada", {10, 10});
      for (int gun = 0; gun < 3; ++gun) game.spawn("rifle", {10, 10});
      for (int round = 1; round <= 3; ++round) {
        game.run(1s);
        ada.use();
        game.step();
        ada.select(round);
        ada.drop();
      }
      game.run(6s);
      EXPECT_TRUE(despawned > 0 || ada.ended());
      EXPECT_EQ(game.count("rifle"), 3 - despawned);
    }
  }
}

TEST(Audit, NoticesAnItemInTwoPlacesOrInNone) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.spawn("magnum", {20, 10});
  game.world().write<Inventory>(ada).items.push_back(magnum);
  EXPECT_THAT(game.error("audit"), HasSubstr("which is elsewhere"));
  game.world().write<Inventory>(ada).items.clear();
  game.world().write<Place>(magnum).location = Stored{{ada, 0}};
  EXPECT_THAT(game.error("audit"), HasSubstr("not listed"));
  EXPECT_THAT(game.error("audit"), HasSubstr("not where the grid has it"));
}

}  // namespace
}  // namespace patina
