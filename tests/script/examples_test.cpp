// The example mods that ship with the server.

#include "server/game/health/health.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

TEST(Examples, FrostBuildsUpOnTheGroundSlowsAndTintsBlue) {
  Scenario game({.packs = {"frost"}});
  auto& ada = game.join("ada", {10, 10});
  const auto gun = game.spawn("magnum", {15, 10});
  game.run(2s);
  game.teleport(ada, {15, 10});
  game.run(10s);
  ada.drop();
  game.step(29);
  EXPECT_EQ(game.text(gun, "frozen"), "false");
  game.step();
  EXPECT_EQ(game.number(gun, "cooldown"), 1);
  EXPECT_EQ(ada.tint_of(gun), (Color{110, 180, 255}));
  game.condition(gun, "frozen", false);
  EXPECT_EQ(game.number(gun, "cooldown"), 0.5);
}

TEST(Examples, TheOilCanCleansRustAndIsNotWasted) {
  Scenario game({.packs = {"oil_can"}});
  auto& ada = game.join("ada", {10, 10});
  const auto can = game.give(ada, "oil_can");
  const auto gun = game.give(ada, "magnum");
  game.condition(gun, "rusty");
  for (int use = 0; use < 2; ++use) {
    ada.use();
    game.run(1s);
  }
  EXPECT_FALSE(game.rusty(gun));
  EXPECT_EQ(game.number(can, "durability"), 2);
}

TEST(Examples, TheWorkbenchMakesABatOfTwoPlanks) {
  Scenario game({.packs = {"crafting"}});
  auto& ada = game.join("ada", {10, 8.8});
  game.spawn("workbench", {10, 10});
  for (int count = 0; count < 3; ++count) game.give(ada, "plank");
  ada.interact();
  game.run(5s);
  EXPECT_EQ(game.count("plank"), 1);
  EXPECT_EQ(game.count("bat"), 1);
  EXPECT_EQ(game.number(ada, "carried"), 2);
}

TEST(Examples, InDeathmatchAllKillsOfTheDecidingTickCount) {
  for (const auto& [blue, news] : {std::pair{9, "It is a draw!"}, {8, "The red team wins!"}}) {
    Scenario game({.packs = {"deathmatch"}});
    auto& ada = game.join("ada", {10, 10});
    auto& bob = game.join("bob", {15, 10});
    game.value("set world Score.red 9");
    game.value(fmt::format("set world Score.blue {}", blue));
    for (const EntityId id : {EntityId(ada), EntityId(bob)}) game.set(id, "health", 1);
    harm(game.world(), bob, {1, DamageType::blunt, ada});
    harm(game.world(), ada, {1, DamageType::blunt, bob});
    game.step();
    EXPECT_EQ(game.value("get world Victory.news"), news);
    EXPECT_EQ(game.value("get world Score.blue"), std::to_string(blue + 1));
  }
}

TEST(Examples, DeathmatchKeepsTheScoreOnTheScreen) {
  Scenario game({.packs = {"deathmatch"}});
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {11, 10});
  const auto on_screen = [&](std::string_view label) {
    const auto& readouts = bob.client.catalog().readouts;
    const Value* value =
        bob.client.globals().find(std::ranges::find(readouts, label, &Readout::label)->key);
    return value != nullptr ? *value : Value();
  };
  EXPECT_EQ(game.text(bob, "team"), "blue");
  game.value("set world Score.red 9");
  game.set(bob, "health", 1);
  ada.use();
  game.run(1s);
  EXPECT_EQ(on_screen("Red"), Value(10.0));
  EXPECT_EQ(on_screen(""), Value(std::string("The red team wins!")));
  game.run(5s);
  EXPECT_EQ(on_screen("Red"), Value());
  EXPECT_EQ(game.script_messages(), "");
}

}  // namespace
}  // namespace patina
