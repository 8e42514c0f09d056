// NPCs: what they perceive, how they get about, and the nodes of their trees.

#include <gmock/gmock.h>

#include "server/game/npcs/steering.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* tough_players = "[patch.'base:player'.health]\nmax = 1000\n";

// A guard with this as its whole tree.
ScenarioOptions with_tree(std::string_view tree, std::string_view more = "") {
  return {.content =
              fmt::format("{}[character.probe]\nextends = 'guard'\nbrain.tree = 'own:probe'\n"
                          "[query.bananas]\nentities = 'supply'\nwithin = 40\n[tree.probe]\n{}\n{}",
                          tough_players, tree, more)};
}

constexpr const char* fetch = "sequence = [{ survey = 'bananas' }, { move_to = 'bananas' }]";

TEST(Enemies, ChaseAndAttackAPlayerTheySee) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto ettin = game.spawn("ettin", {15.9, 10});
  game.run_until([&] { return game.number(ada, "health") < 10; });
  EXPECT_EQ(game.number(ada, "health"), 7);
  EXPECT_LT(distance(game.position(ettin), game.position(ada)), 2);
}

TEST(Enemies, DoNotSeeFarOrThroughWallsDoorsOrFloors) {
  Scenario game;
  game.join("ada", {49, 50});
  game.spawn("door", {49, 52});
  std::vector<EntityId> goblins;
  for (const Vec2 at : {Vec2{42.9, 50}, {52, 50}, {49, 54}})
    goblins.push_back(game.spawn("goblin", at));
  goblins.push_back(game.spawn("goblin", {48, 50}, 1));
  game.run(2s);
  for (const EntityId goblin : goblins) EXPECT_EQ(game.text(goblin, "enemy"), "null");
}

TEST(Enemies, LeaveTeammatesAndEachOtherAlone) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  game.value("set ada team monsters");
  const auto goblin = game.spawn("goblin", {11, 10});
  game.spawn("orc", {11, 11});
  game.run(3s);
  EXPECT_EQ(game.text(goblin, "enemy"), "null");
  EXPECT_EQ(game.number(ada, "health"), 10);
}

TEST(Enemies, HuntWhoeverShotThemAndThenGoHome) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto ogre = game.spawn("ogre", {40, 10});
  game.give(ada, "magnum");
  ada.use();
  game.run(3s);
  EXPECT_LT(game.position(ogre).x, 36);
  game.run(8s);
  EXPECT_NEAR(game.position(ogre).x, 40, 0.5);
}

TEST(Guards, PickUpARustyGunAndFireItSlowly) {
  for (const auto& [rusty, ticks] : {std::pair{false, 15}, {true, 30}}) {
    Scenario game({.content = tough_players});
    game.join("ada", {10, 10});
    const auto guard = game.spawn("guard", {20, 10});
    const auto gun = game.spawn("magnum", {20, 14});
    game.condition(gun, "rusty", rusty);
    game.run_until([&] { return game.number(gun, "loaded") == 5; });
    EXPECT_EQ(game.holder(gun), guard);
    EXPECT_EQ(game.run_until([&] { return game.number(gun, "loaded") == 4; }), ticks);
    game.run_until([&] { return game.number(gun, "ammo") == 0; });
    game.run(5s);
    EXPECT_LT(game.position(guard).x, 13) << "with nothing left, it uses its fists";
  }
}

TEST(Guards, DropWhatTheyCarryWhenTheyDie) {
  Scenario game;
  const auto guard = game.spawn("guard", {20, 10});
  const auto gun = game.give(guard, "magnum");
  game.set(guard, "health", 0);
  EXPECT_EQ(game.location(gun), "ground");
  EXPECT_EQ(game.count("guard"), 0);
}

TEST(Paths, LeadAroundWallsAndFurniture) {
  Scenario game(with_tree(fetch));
  game.join("ada", {40, 50});
  const auto probe = game.spawn("probe", {48, 50});
  game.spawn("table", {50.5, 60.5});
  game.spawn("table", {50.5, 39.5});
  const auto banana = game.spawn("banana", {53, 50});
  game.run(8s);
  EXPECT_EQ(game.holder(banana), probe);
}

TEST(Paths, LeadThroughDoorsAndUpStairsAndKeepOffOpenEdges) {
  ScenarioOptions options = with_tree(fetch, R"(
    [map.house]
    legend = { d = { type = "door", facing = 90 } }
    plan = ["""
@..#....
...d...^
...#....
""", """
........
.~~~~~..
.~......
"""]
  )");
  options.map = "house";
  Scenario game(options);
  game.join("ada", {0.5, 0.5});
  const auto probe = game.spawn("probe", {1.5, 2.5});
  const auto banana = game.spawn("banana", {0.5, 0.5}, 1);
  game.run(7s);
  EXPECT_EQ(game.holder(banana), probe);
}

TEST(Paths, HaveABudgetForEachTickAndEveryoneGetsATurn) {
  ScenarioOptions options = with_tree(
      fetch, "[patch.'base:banana']\nauto_pickup = false\n[patch.'base:guard'.brain]\nspacing = 0");
  options.audits = false;
  Scenario game(options);
  game.join("ada", {40, 50});
  game.spawn("banana", {53, 50});
  std::vector<EntityId> probes(200);
  for (EntityId& probe : probes) probe = game.spawn("probe", {45, 50});
  int busiest = 0;
  for (int tick = 0; tick < 300; ++tick) {
    game.step();
    busiest = std::max(busiest, game.world().resource<PathSearches>().tiles_this_tick);
  }
  EXPECT_GE(busiest, PathSearches::tiles_per_tick);
  EXPECT_LT(busiest, PathSearches::tiles_per_tick + 500);
  for (const EntityId probe : probes) ASSERT_LT(distance(game.position(probe), {53, 50}), 1);
}

TEST(Sleep, WithNoPlayerNearNothingChangesUntilOneComes) {
  Scenario game;
  auto& ada = game.join("ada", {2, 2});
  const auto sentry = game.spawn("sentry", {90, 90});
  game.run(3s);
  EXPECT_EQ(game.text(sentry, "awake"), "false");
  const Bundle before = game.world().bundle(sentry, Audience::server);
  game.run(5s);
  EXPECT_EQ(game.world().bundle(sentry, Audience::server), before);
  game.teleport(ada, {30, 90});
  ada.walk({1, 0});
  game.run_until([&] { return game.text(sentry, "awake") == "true"; });
  EXPECT_GT(distance(game.position(ada), game.position(sentry)), 24);
}

TEST(Trees, ASequenceStopsAtAFailureAndASelectGoesOn) {
  Scenario game(with_tree(R"(select = [
    { sequence = [{ survey = "bananas" }, { move_to = "bananas" }, { name = "fed", wait = 99 }] },
    { name = "hungry", wait = 99 },
  ])"));
  game.join("ada", {10, 10});
  const auto probe = game.spawn("probe", {20, 10});
  game.run(1s);
  EXPECT_THAT(game.shown(probe), AllOf(HasSubstr("hungry"), HasSubstr("own:bananas: nothing")));
  game.spawn("banana", {24, 10});
  game.run(3s);
  EXPECT_THAT(game.shown(probe), AllOf(HasSubstr("fed"), Not(HasSubstr("hungry"))));
}

TEST(Trees, AGuardIsCheckedAgainWhileItsBranchRuns) {
  Scenario game(with_tree(R"(select = [
    { name = "wary", when = { sees_enemy = true }, wait = 99 },
    { name = "calm", wait = 99 },
  ])"));
  auto& ada = game.join("ada", {10, 10});
  const auto probe = game.spawn("probe", {24.9, 10});
  game.run(1s);
  EXPECT_THAT(game.shown(probe), HasSubstr("wary"));
  game.teleport(ada, {9, 10});
  game.step(3);
  EXPECT_THAT(game.shown(probe), AllOf(HasSubstr("calm"), Not(HasSubstr("wary"))));
}

TEST(Trees, TryingAnEarlierOptionLeavesTheRunningOneAlone) {
  Scenario game(with_tree(R"(select = [
    { sequence = [{ wait = 0 }, { move_to = "bananas" }] },
    { sequence = [{ wait = 2 }, { press = "drop" }] },
  ])"));
  game.join("ada", {10, 10});
  const auto gun = game.give(game.spawn("probe", {20, 10}), "magnum");
  EXPECT_NEAR(static_cast<double>(game.run_until([&] { return game.location(gun) == "ground"; })),
              62, 2);
}

TEST(Trees, ASocketThatContainsItselfOnlyFails) {
  Scenario game(with_tree("select = [{ socket = 'idle' }, { socket = 'idle' }]",
                          "[character.probe.brain.sockets]\nidle = 'probe'"));
  const auto probe = game.spawn("probe", {20, 10});
  game.run(1s);
  EXPECT_THAT(game.shown(probe), HasSubstr("\"branch\":[]"));
}

TEST(Queries, FilterAndScoreByFields) {
  Scenario game(
      with_tree("sequence = [{ survey = 'best' }, { move_to = 'best' }, { wait = 99 }]", R"(
    [query.best]
    entities = "loaded"
    within = 10
    where = { rusty = { max = 0 } }
    scores = { near = 1, ammo = 0.1 }
  )"));
  const auto probe = game.spawn("probe", {20, 10});
  game.spawn("magnum", {22, 10});
  const auto rifle = game.spawn("rifle", {20, 15});
  game.condition(game.spawn("rifle", {17, 10}), "rusty");
  game.spawn("rifle", {30.1, 10});
  game.run(1500ms);
  EXPECT_EQ(game.holder(rifle), probe);
  EXPECT_THAT(game.shown(probe), HasSubstr(R"("queries":["own:best: base:rifle 3, score 6.500",)"
                                           R"("own:best: base:magnum 2, score 2.000"])"));
}

TEST(Trees, FaultsNameFileLineAndKeyAndTheNearestName) {
  const auto fault = [](const char* content, const char* place, const char* hint) {
    EXPECT_THAT(content_errors(content), AllOf(HasSubstr(place), HasSubstr(hint)));
  };
  fault("[tree.a]\nselect = [\n{ atack = 'chase' }]", "own.toml:3: tree.a.select[1].atack",
        "'attack'");
  fault("[tree.a]\nattack = 'chaze'", "own.toml:2: tree.a.attack", "'chase'");
  fault("[tree.a]\nwait = 1\nwhen = { enemey = true }", "own.toml:3: tree.a.when.enemey",
        "'enemy'");
  fault("[tree.a]\nsurvey = 'gunner_slot'", "own.toml:2: tree.a.survey", "'gunner_slots'");
  fault("[tree.a]\nsocket = 'x'\nwait = 1", "own.toml:3: tree.a.wait", "one thing");
  fault("[tree.a]\nrepeat = true", "own.toml:1: tree.a", "needs one of");
  fault("[tree.a]\ntree = 'b'\n[tree.b]\ntree = 'a'", "own.toml:4: tree.b.tree", "cycle");
  fault("[character.a]\nextends = 'guard'\nbrain.sockets.idel = 'patrol'",
        "own.toml:3: character.a.brain.sockets.idel", "'idle'");
  fault("[query.a]\nslots = 'guner'\nwithin = 1", "own.toml:2: query.a.slots", "'gunner'");
  fault("[query.a]\nentities = 'dispensor'\nwithin = 1", "own.toml:2: query.a.entities",
        "'dispenser'");
  fault("[character.a]\nextends = 'guard'\nbrain.tree = 'gaurd'",
        "own.toml:3: character.a.brain.tree", "'guard'");
}

}  // namespace
}  // namespace patina
