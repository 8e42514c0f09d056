// Melee weapons, supplies, explosives and debris, and a sweep over every type.

#include <gmock/gmock.h>

#include "server/game/hands/hands.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kinds_content = R"(
  [patch."base:player".melee]
  damage = 0
  [character.knight]
  extends = "player"
  health = { resist = { slash = 0.75 } }
  [item.toadstool]
  supply = { wear = 50, effects = { heal = -20 } }
  [item.chart]
  supply = { effects = { reveal_map = true } }
  [item.bandolier]
  supply = { wear = 40, effects = { ammo = { projectile = "gauge", rounds = 10 } } }
  [item.breacher]
  extends = "grenade"
  explosive = { radius = 8, penetration = 1 }
  [item.stick_bomb]
  extends = "bat"
  explosive = { radius = 3, damage = 4, fuse = 1 }
  [item.party_popper]
  gun = { magazine = 1, cooldown = 1 }
  melee = { damage = 3 }
  supply = { effects = { heal = 1 } }
  [map.wide]
  size = [400, 100]
  floors = 2
  walls = [{ x = 50, y = 40, height = 20 }, { x = 53, y = 40, width = 2, height = 20 }]
  starts = [{ x = 2, y = 92 }]
)";

class Kinds : public testing::Test {
 protected:
  EntityId dummy(Vec2 at, int floor = 0) { return game.spawn("player", at, floor); }
  double health(EntityId id) { return game.number(id, "health"); }
  void use(Time then = 1s) {
    ada.use();
    game.run(then);
  }
  std::vector<std::string> shown_models(EntityId item) {
    std::vector<std::string> names;
    for (const Piece& piece : ada.look_of(item).ground) {
      if (piece.when->open(ada.view_of(item).state))
        names.push_back(ada.client.catalog().model(piece.model).name);
    }
    return names;
  }

  Scenario game{{.content = kinds_content, .map = "wide"}};
  Actor& ada = game.join("ada", {10, 10});
};

using Melee = Kinds;
using Supplies = Kinds;
using Explosives = Kinds;

TEST_F(Melee, HitsAllInItsColliderAndKnocksThemBack) {
  game.give(ada, "bat");
  const std::vector hit{dummy({12, 10}), dummy({11, 11.1})};
  const std::vector missed{dummy({12.1, 10}), dummy({11, 8.8}), dummy({9.5, 10}),
                           dummy({11, 10}, 1)};
  use();
  for (const auto target : hit) EXPECT_EQ(health(target), 7);
  for (const auto target : missed) EXPECT_EQ(health(target), 10);
  EXPECT_NEAR(game.number(hit[0], "x"), 13.5, 1e-9);
}

TEST_F(Melee, KeepsItsTimeBetweenSwingsThroughASwap) {
  game.give(ada, "bat");
  const auto table = game.spawn("table", {12, 10});
  use(33ms);
  ada.select(2);
  game.step();
  ada.select(1);
  const auto swing_again = [&] {
    ada.use();
    return health(table) < 6;
  };
  EXPECT_EQ(game.run_until(swing_again), 20) << "21 ticks after the first";
}

TEST_F(Melee, ATypeMayResistOneDamageTypeAndNotTheOther) {
  game.give(ada, "knife");
  game.give(ada, "bat");
  const auto knight = game.spawn("knight", {11, 10});
  use();
  EXPECT_EQ(health(knight), 9.5);
  ada.select(2);
  game.run(1s);
  use();
  EXPECT_EQ(health(knight), 6.5);
}

TEST_F(Melee, NeitherTheSwingNorTheKnockbackPassesAWall) {
  game.give(ada, "bat");
  game.teleport(ada, {49.65, 50});
  const auto behind = dummy({51.35, 50});
  use();
  EXPECT_EQ(health(behind), 10);
  game.teleport(ada, {48, 50});
  const auto cornered = dummy({49, 50});
  use();
  EXPECT_NEAR(game.number(cornered, "x"), 49.65, 1e-9);
}

TEST_F(Supplies, ABananaHasFiveBitesHalfASecondApartAndThreeLooks) {
  const auto banana = game.give(ada, "banana");
  game.set(ada, "health", 2);
  ada.press(Button::use);
  game.step();
  const std::vector<std::pair<int, std::string>> stages{{80, "base:banana"},
                                                        {60, "base:half_banana"},
                                                        {40, "base:half_banana"},
                                                        {20, "base:banana_peel"}};
  for (const auto& [durability, model] : stages) {
    EXPECT_EQ(game.number(banana, "durability"), durability);
    EXPECT_THAT(shown_models(banana), ElementsAre(model));
    const double before = health(ada);
    EXPECT_EQ(game.run_until([&] { return health(ada) > before; }), 15);
  }
  EXPECT_EQ(health(ada), 7);
  EXPECT_FALSE(ada.sees(banana));
  EXPECT_EQ(game.count("banana"), 0);
}

TEST_F(Supplies, AHalfEatenBananaStaysSoAndHealthNeverPassesItsMaximum) {
  const auto banana = game.give(ada, "banana");
  game.set(ada, "health", 9.5);
  use();
  use();
  ada.drop();
  game.run(10s);
  ada.interact();
  game.step();
  EXPECT_EQ(health(ada), 10);
  EXPECT_EQ(game.location(banana), "equipped");
  EXPECT_EQ(game.number(banana, "durability"), 60);
}

TEST_F(Supplies, WhatKillsItsEaterIsEatenOnceAndNotAlsoDroppedWhole) {
  const auto toadstool = game.give(ada, "toadstool");
  use(4s);
  EXPECT_EQ(game.number(ada, "deaths"), 1);
  EXPECT_EQ(game.number(toadstool, "durability"), 50);
  game.teleport(ada, {10, 10});
  game.step();
  use();
  EXPECT_EQ(game.number(ada, "deaths"), 2);
  EXPECT_EQ(game.count("toadstool"), 0);
}

TEST_F(Supplies, ABoxFillsThePouchUnlessThatWouldLoseRounds) {
  game.give(ada, "ammo_9mm");
  game.set(ada, "pouch.9mm", 999'990);
  use();
  EXPECT_EQ(game.count("ammo_9mm"), 1);
  game.set(ada, "pouch.9mm", 5);
  use();
  EXPECT_EQ(game.number(ada, "pouch.9mm"), 35);
  EXPECT_EQ(game.count("ammo_9mm"), 0);

  game.give(ada, "bandolier");
  for (const int rounds : {4, 7, 10}) {
    use();
    EXPECT_EQ(game.number(ada, "pouch.gauge"), rounds);
  }
}

TEST_F(Supplies, AMapRevealsItsUsersFloor) {
  game.give(ada, "chart");
  game.run(1s);
  EXPECT_EQ(ada.client.map().tile(399, 0, 0), Tile::none);
  use();
  EXPECT_EQ(ada.client.map().tile(399, 0, 0), Tile::open);
  EXPECT_EQ(ada.client.map().tile(399, 0, 1), Tile::none);
}

TEST_F(Explosives, TheFuseBurnsThreeSecondsWhereverTheGrenadeGoes) {
  const auto grenade = game.give(ada, "grenade");
  game.run(5s);
  EXPECT_EQ(game.text(grenade, "activated"), "false");
  use();
  use(33ms);  // A second use does not light it anew.
  ada.select(2);
  ada.walk({1, 0});
  EXPECT_EQ(game.run_until([&] { return game.count("grenade") == 0; }), 59);
  EXPECT_EQ(health(ada), 0);
}

TEST_F(Explosives, OneInAChestGoesOffAndCountsForWhoeverPutItThere) {
  const auto grenade = game.give(ada, "grenade");
  const auto chest = game.spawn("chest", {11, 10});
  const auto victim = dummy({12, 10});
  use(100ms);
  ada.interact();
  game.step();
  ada.request("transfer", {grenade});
  game.step();
  ASSERT_EQ(game.holder(grenade), chest);
  game.teleport(ada, {30, 10});
  game.run(3s);
  EXPECT_EQ(health(victim), 0);
  EXPECT_EQ(game.number(ada, "kills"), 1);
}

TEST_F(Explosives, ALitOneIsTakenOnlyByHandAndTheLastHolderGetsTheCredit) {
  auto& bob = game.join("bob", {10.5, 10});
  const auto grenade = game.give(ada, "grenade");
  const auto victim = dummy({30.5, 30});
  use(100ms);
  ada.drop();
  game.run(1s);
  EXPECT_EQ(game.location(grenade), "ground");
  bob.interact();
  game.step();
  game.teleport(grenade, {30, 30});
  game.run(2s);
  EXPECT_EQ(game.number(victim, "killer"), raw(EntityId{bob}));
  EXPECT_EQ(game.number(bob, "kills"), 1);
  EXPECT_EQ(game.number(ada, "kills"), 0);
}

TEST_F(Explosives, TheBlastWeakensWithDistanceAndKeepsToItsFloor) {
  const auto grenade = game.give(ada, "grenade");
  use();
  game.teleport(grenade, {30, 30});
  const std::vector targets{dummy({32, 30}), dummy({30, 34}), dummy({30, 25.9}),
                            dummy({30, 30}, 1)};
  game.run(2s);
  std::vector<double> left;
  std::ranges::transform(targets, std::back_inserter(left), [&](auto id) { return health(id); });
  EXPECT_THAT(left, ElementsAre(1.25, 6.5, 10, 10));
}

TEST_F(Explosives, PenetrationIsHowManyWallsTheBlastPasses) {
  const auto one_wall = dummy({52, 50});
  const auto two_walls = dummy({55.5, 50});
  const auto blast = [&](const char* type, Vec2 at) {
    const auto bomb = game.give(ada, type);
    use();
    game.teleport(bomb, at);
    game.run(2s);
  };
  blast("grenade", {49.9, 50});
  EXPECT_EQ(health(one_wall), 10);
  blast("breacher", {49.9, 50});
  EXPECT_EQ(health(one_wall), 0);
  EXPECT_EQ(health(two_walls), 10);
  blast("breacher", {52, 50});
  EXPECT_LT(health(two_walls), 10) << "a thick wall is one wall";
}

TEST_F(Explosives, ATypeMayBeMeleeTooAndABlastExactlyOnAPlayerKnocksAFiniteWay) {
  game.give(ada, "stick_bomb");
  const auto target = dummy({11.5, 10});
  use(500ms);
  EXPECT_EQ(health(target), 7);
  game.run(1s);
  EXPECT_EQ(health(ada), 6);

  game.give(ada, "grenade");
  use(3500ms);
  EXPECT_NEAR(game.number(ada, "x"), 7.5, 1e-9);
  EXPECT_EQ(game.number(ada, "y"), 10);
}

TEST_F(Kinds, OneUseWorksEveryPartEvenIfItUsesTheItemUp) {
  game.give(ada, "party_popper");
  game.set(ada, "health", 5);
  const auto target = dummy({11.5, 10});
  use();
  EXPECT_EQ(health(target), 10 - 2 - 3);
  EXPECT_EQ(health(ada), 6);
  EXPECT_EQ(game.count("party_popper"), 0);
}

TEST_F(Kinds, DestroyedFurnitureLeavesDebrisWithAnEmptyBundle) {
  game.give(ada, "bat");
  const auto chair = game.spawn("chair", {11.2, 10});
  use();
  EXPECT_EQ(ada.number(chair, "health"), 1);
  use();
  EXPECT_FALSE(ada.sees(chair));
  ASSERT_EQ(game.count("plank"), 2);
  ada.walk({1, 0});
  game.step(7);
  ada.stop();
  game.step();
  EXPECT_EQ(game.number(ada, "carried"), 1) << "debris is never taken automatically";
  ada.interact();
  game.step();
  const auto plank = ada.items_of(ada).at(1);
  EXPECT_TRUE(game.world().bundle(plank, Audience::owner).empty());
}

TEST(Sweep, EveryTypeIsSpawnedMovedThroughEveryLocationUsedAndRemoved) {
  const auto types = Scenario().world().resource<Catalog>().types.size();
  ASSERT_GT(types, 20);
  for (std::size_t number = 0; number < types; ++number) {
    Scenario game;
    auto& ada = game.join("ada", {10, 10});
    World& world = game.world();
    const Type& type = world.types()[number];
    SCOPED_TRACE(type.name);
    const auto id = game.spawn(type.name, {20, 10});
    game.run(6s);
    EXPECT_EQ(ada.look_of(id).name, type.name);
    EXPECT_EQ(ada.look_of(id).ground.empty(), type.name == "base:slot");
    EXPECT_TRUE(game.ask(fmt::format("show {}", raw(id))).ok);

    if (type.part<Item>() != nullptr) {
      const auto chest = game.spawn("chest", {10, 15});
      const Bundle before = world.bundle(id, Audience::everyone);
      for (const Location& to : std::vector<Location>{Stored{{chest, 0}}, Stored{{ada, 1}},
                                                      Ground{{30, 10}, 1}, Equipped{{ada, 2}}}) {
        ASSERT_TRUE(move_item(world, {id, to}));
        game.step();
        const bool is_shut_in = game.holder(id) == chest;
        ASSERT_EQ(ada.sees(id), !is_shut_in);
        if (is_shut_in) continue;
        EXPECT_EQ(ada.view_of(id).location, to);
        EXPECT_EQ(ada.view_of(id).state, before);
      }
      ada.use();
      game.step();
      EXPECT_EQ(ada.cues.size(), ada.client.catalog().type(type.id).use ? 1 : 0);
      ada.press(Button::drop);
      game.run(500ms);
      ada.release(Button::drop);
    } else {
      game.teleport(ada, {19, 10});
      ada.interact();
    }
    game.run(10s);
    if (world.alive(id)) game.despawn(id);
    game.step();
    EXPECT_TRUE(game.in_sync(ada));
  }
}

TEST(Numbers, BadOnesForEveryKindAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"melee = { damage = -1 }", "melee.damage: must be a number from 0"},
      {"melee = { damage = 1, cooldown = 0 }", "melee.cooldown: must be a number from 0.001"},
      {"melee = { damage = 1, damage_type = 'fire' }", "must be one of \"blunt\""},
      {"supply = { wear = -1 }", "supply.wear: must be a number from 0"},
      {"supply = { effects = { heal = 'x' } }", "effects.heal: must be a number"},
      {"explosive = { radius = inf, damage = 1 }", "explosive.radius: must be a number"},
      {"explosive = { radius = 1, damage = 1, fuse = 0 }", "explosive.fuse: must be a number"},
      {"gun = { magazine = 1, cooldown = 1, speed = 1e9 }", "gun.speed: must be a number"},
      {"gun = { magazine = 1, cooldown = 1, projectiles = 3, pattern = [0] }", "each of the 3"},
      {"supply = {}\nexplosive = { radius = 1, damage = 1 }", "before its fuse ends"},
      {"[object.y]\nextends = 'chair'\nrespawn = {}", "'health' and 'walker'"},
      {"body = { size = [1, 1] }", "belongs on an object"},
      {"look.on.blst = {}", "unknown cue (did you mean 'blast'?)"},
      {"[projectile.y]\nbounce = 2", "projectile.y.bounce: must be a number from 0 to 1"},
      {"[object.y]\ndoor = {}", "needs a 'body' part"},
      {"[map.y]\nplan = '@~'", "nothing open to fall to"},
      {"[map.y]\nplan = ['@^', '.#']", "the stairs need open ground above them"},
  };
  for (const auto& [line, error_text] : cases) {
    EXPECT_THAT(content_errors("[item.x]\n" + line + "\n"), HasSubstr(error_text));
  }
}

}  // namespace
}  // namespace patina
