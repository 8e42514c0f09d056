// What matters reaches a client within 200 ms, however many items wait to be sent to it.

#include <gmock/gmock.h>

#include "server/game/space/space.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr Ticks prompt_ticks = 6;
constexpr const char* piles_content = R"(
[patch.'base:magnum']
auto_pickup = false
[patch.'base:goblin'.brain]
enemies = []
)";

std::vector<EntityId> pile_up(Scenario& game, Vec2 at, std::size_t count) {
  World& world = game.world();
  const TypeId magnum = std::ranges::find(world.types(), "base:magnum", &Type::name)->id;
  std::vector<EntityId> pile(count);
  for (EntityId& item : pile) item = spawn_at(world, magnum, {at}).value();
  world.settle();
  return pile;
}

struct Setting {
  const char* name;
  const char* map;
  double pile_metres;
};

class Piles : public testing::TestWithParam<Setting> {
 protected:
  Piles() {
    game.run(1s);
    if (std::string_view(GetParam().map) == "empty") game.teleport(ada, {20.5, 20.5});
    game.run(1s);
    const Vec2 at = game.position(ada);
    const auto is_open = [&](Vec2 way) {
      return game.world().resource<TileMap>().clear_between(at, at + way * 2.4, 0);
    };
    const std::array ways{Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}};
    const Vec2 way = *std::ranges::find_if(ways, is_open);
    near = at + way * 2;
    pile_spot = at + way * GetParam().pile_metres;
  }

  void expect_soon(const char* what, const std::function<bool()>& condition) {
    for (Ticks tick = 0; tick < prompt_ticks && !condition(); ++tick) game.step();
    EXPECT_TRUE(condition()) << what;
  }

  void expect_a_clear_view() {
    const auto foe = game.spawn("guard", near);
    game.value(fmt::format("input {} press reload", raw(foe)));  // So that it does not think.
    const auto weapon = game.give(foe, "knife");
    expect_soon("an armed foe", [&] { return ada.sees(foe) && ada.sees(weapon); });
    game.set(foe, "health", 3);
    expect_soon("its wound", [&] { return ada.sees(foe) && ada.number(foe, "health") == 3; });
    game.despawn(weapon);
    game.despawn(foe);
    expect_soon("its going", [&] { return !ada.sees(foe); });

    const auto door = game.spawn("door", near);
    expect_soon("a door", [&] { return ada.sees(door); });
    game.value(fmt::format("set {} open true", raw(door)));
    expect_soon("its opening", [&] { return ada.sees(door) && ada.number(door, "solid") == 0; });
    game.despawn(door);

    const auto rifle = game.give(ada, "rifle");
    expect_soon("an item of her own", [&] { return ada.sees(rifle); });
    game.despawn(rifle);

    const auto banana = game.spawn("banana", near);
    expect_soon("an item that comes after the pile", [&] { return ada.sees(banana); });
    game.despawn(banana);
    expect_soon("its going", [&] { return !ada.sees(banana); });
  }

  Scenario game{{.content = piles_content, .map = GetParam().map, .audits = false}};
  Actor& ada = game.connect({.name = "ada"});
  Vec2 near;
  Vec2 pile_spot;
};

INSTANTIATE_TEST_SUITE_P(Settings, Piles,
                         testing::Values(Setting{"Farther", "empty", 10},
                                         Setting{"Nearer", "empty", 1.2},
                                         Setting{"Underfoot", "empty", 0},
                                         Setting{"InFog", "dungeon", 1.2}),
                         [](const auto& setting) { return std::string(setting.param.name); });

TEST_P(Piles, HideNothingAsTheyArriveRustAndGo) {
  const std::vector<EntityId> pile = pile_up(game, pile_spot, 50'000);
  expect_a_clear_view();
  game.run_until([&] { return game.rusty(pile.front()); });
  expect_a_clear_view();
  ASSERT_FALSE(game.in_sync(ada));
  game.run(30s);
  ASSERT_TRUE(game.in_sync(ada));
  ASSERT_TRUE(ada.tint_of(pile[25'000]));

  for (const EntityId item : pile) game.world().despawn(item);
  expect_a_clear_view();
  game.run(15s);
  EXPECT_TRUE(game.in_sync(ada));
  game.value("audit");
}

TEST_P(Piles, HideNobodyFromOneWhoJoinsOrAfterAReload) {
  pile_up(game, pile_spot, 25'000);
  const auto foe = game.spawn("orc", near);
  const auto door = game.spawn("door", near + Vec2{0.1, 0.1});
  pile_up(game, pile_spot, 25'000);
  game.run(1s);
  const Actor& again = game.rejoin(ada);
  expect_soon("after joining", [&] { return again.sees(foe) && again.sees(door); });

  game.value("reload");
  game.despawn(foe);
  const auto next = game.spawn("orc", near);
  expect_soon("after a reload", [&] { return again.sees(next) && !again.sees(foe); });
}

TEST(Backlog, AFoesShotAndThrowShowAtOnce) {
  Scenario game({.content = piles_content, .audits = false});
  auto& ada = game.join("ada", {20, 20});
  auto& bob = game.join("bob", {22, 22});
  const auto gun = game.give(bob, "rifle");
  game.run(1s);
  pile_up(game, {20, 20}, 50'000);
  game.run(1s);
  bob.use();
  EXPECT_LE(game.run_until([&] { return !ada.cues.empty(); }), prompt_ticks);
  bob.press(Button::drop);
  game.run(1s);
  bob.release(Button::drop);
  EXPECT_LE(game.run_until([&] { return ada.items_of(bob).empty(); }), prompt_ticks);
  game.step(prompt_ticks);
  EXPECT_GT(std::get<Ground>(ada.view_of(gun).location).at.x, 24);
}

TEST(Backlog, WhatAPlayerComesNearIsSentFirstThoughItWasFarWhenItCameIntoView) {
  Scenario game({.content = piles_content, .audits = false});
  auto& ada = game.join("ada", {20, 20});
  for (int x = 10; x < 45; ++x) {
    for (int y = 10; y < 30; ++y) pile_up(game, {x + 0.5, y + 0.5}, 40);
  }
  const std::vector<EntityId> far = pile_up(game, {42, 22}, 10);
  const auto sees = [&](EntityId id) { return ada.sees(id); };
  game.run(1s);
  ASSERT_FALSE(std::ranges::all_of(far, sees));
  game.teleport(ada, {42, 22});
  game.run(500ms);
  EXPECT_TRUE(std::ranges::all_of(far, sees));
}

TEST(Backlog, APileThatGoesBeforeItWasSentCostsNoBytes) {
  Scenario game({.content = piles_content, .audits = false});
  auto& ada = game.join("ada", {20, 20});
  const std::vector<EntityId> pile = pile_up(game, {30, 20}, 50'000);
  game.step(3);
  for (const EntityId item : pile) game.world().despawn(item);
  game.step(prompt_ticks);
  EXPECT_TRUE(game.in_sync(ada));
}

TEST(Backlog, LeavesNoGhostsWhileAPileComesAndGoesOnABadLink) {
  Scenario game({.content = piles_content,
                 .link = {.loss = 0.3, .duplication = 0.3, .delay = 30ms, .jitter = 100ms},
                 .audits = false});
  auto& ada = game.join("ada", {10, 20});
  std::vector<EntityId> pile = pile_up(game, {45, 20}, 3000);
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    game.teleport(ada, {random.between(8, 16), 20});
    EntityId& item = pile[random.below(pile.size())];
    game.despawn(item);
    item = game.spawn("magnum", {45, 20});
    game.teleport(pile[random.below(pile.size())], {random.between(40, 49), 20});
    if (round == 100) game.value("reload");
    game.step(1 + round % 4);
  }
  for (const double x : {8.0, 16.0}) {
    game.teleport(ada, {x, 20});
    game.run(8s);
    EXPECT_TRUE(game.in_sync(ada));
  }
}

TEST(Fog, FollowsWhatChangesItsFloorAndNothingElse) {
  Scenario game({.content = R"(
    [map.cellar]
    size = [20, 20]
    floors = 2
    hidden = true
    starts = [{ x = 5, y = 5, width = 1, height = 1 }]
  )",
                 .map = "cellar"});
  auto& ada = game.join("ada", {5.5, 5.5});
  const EntityId bob{std::stoull(game.value("player bob 7.5 5.5"))};
  const auto knife = game.give(bob, "knife");
  for (const int floor : {0, 1, 0, 1}) {
    game.teleport(bob, {7.5, 5.5}, floor);
    game.step(3);
    EXPECT_EQ(ada.sees(knife), floor == 0);
    EXPECT_TRUE(game.in_sync(ada));
  }
}

}  // namespace
}  // namespace patina
