// Supplies: food, potions, boxes of rounds and maps, which wear out as they are used.

#include <gmock/gmock.h>

#include "tests/scenario/combat_fixture.hpp"

namespace patina {
namespace {

using testing::ElementsAre;

// The map is wider than a player's view.
constexpr const char* supplies_content = R"(
  [item.toadstool]
  supply = { wear = 50, effects = { heal = -20 } }
  [item.chart]
  supply = { effects = { reveal_map = true } }
  [item.bandolier]
  supply = { wear = 40, effects = { ammo = { projectile = "gauge", rounds = 10 } } }
  [map.wide]
  size = [400, 100]
  floors = 2
  starts = [{ x = 2, y = 92 }]
)";

class Supplies : public CombatFixture {
 protected:
  Supplies() : CombatFixture({.content = supplies_content, .map = "wide"}) {}

  std::vector<std::string> shown_models(EntityId item) {
    std::vector<std::string> names;
    for (const Piece& piece : ada.look_of(item).ground) {
      if (piece.when->open(ada.view_of(item).state))
        names.push_back(ada.client.catalog().model(piece.model).name);
    }
    return names;
  }
};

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

TEST(Potions, HealTheirAmountsOnce) {
  for (const auto& [type, amount] : {std::pair{"healing_potion", 6}, {"weak_healing_potion", 2}}) {
    Scenario game;
    auto& ada = game.join("ada", {10, 10});
    game.set(ada, "health", 1);
    game.give(ada, type);
    ada.use();
    game.step();
    EXPECT_EQ(game.number(ada, "health"), 1 + amount);
    EXPECT_EQ(game.count(type), 0);
  }
}

}  // namespace
}  // namespace patina
