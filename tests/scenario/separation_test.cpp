// NPCs keep apart, and still get everywhere.

#include <gmock/gmock.h>

#include "server/game/npcs/mind.hpp"
#include "server/game/space/bodies.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr double touching_metres = 0.7;
constexpr const char* separation_content = R"(
[patch.'base:player'.health]
max = 100000
[patch.'base:goblin'.melee]
knockback = 0
[character.hunter]
extends = "orc"
sight = 30
brain = { memory = 60 }
[character.brute]
extends = "orc"
health = { max = 100000 }
[character.fetcher]
extends = "orc"
brain = { tree = "fetch" }
[tree.fetch]
sequence = [{ survey = "bananas" }, { move_to = "bananas" }, { wait = 99 }]
[query.bananas]
entities = "supply"
within = 40
[map.passage]
legend = { d = { type = "door", facing = 90 } }
plan = ["""
@....######.........
.....######.........
........d...........
.....######.........
.....######.........
"""]
[map.ledge]
plan = ["""
@....
.....
.....
.....
""", """
~~~~~
~...~
~...~
~~~~~
"""]
)";

std::vector<EntityId> spawn_all(Scenario& game, const char* type, std::size_t count, Vec2 at,
                                int floor = 0) {
  std::vector<EntityId> ids(count);
  for (EntityId& id : ids) id = game.spawn(type, at, floor);
  return ids;
}

Vec2 place_of(Scenario& game, EntityId id) { return whereabouts(game.world(), id).at; }

double least_gap(Scenario& game, const std::vector<EntityId>& ids) {
  double least = 1e9;
  for (const EntityId one : ids) {
    for (const EntityId other : ids) {
      if (one < other)
        least = std::min(least, distance(place_of(game, one), place_of(game, other)));
    }
  }
  return least;
}

TEST(Separation, ThreeChasingOrcsFanOutAndAllAttack) {
  Scenario game({.content = separation_content});
  auto& ada = game.join("ada", {10, 10});
  const std::vector orcs{game.spawn("orc", {13, 10}), game.spawn("orc", {14, 10}),
                         game.spawn("orc", {15, 10})};
  for (int tick = 0; tick < 240; ++tick) {
    ada.walk(tick >= 90 && tick < 110 ? Vec2{0, 1} : Vec2{});
    game.step();
    ASSERT_GT(least_gap(game, orcs), touching_metres) << "tick " << tick;
  }
  for (const EntityId orc : orcs) {
    EXPECT_THAT(distance(place_of(game, orc), place_of(game, ada)), testing::DoubleNear(1, 0.5));
  }
}

TEST(Separation, TwoInFrontMakeRoomForAThird) {
  Scenario game({.content = separation_content});
  game.join("ada", {10, 10});
  const std::vector orcs{game.spawn("orc", {13, 9.5}), game.spawn("orc", {13, 10.5}),
                         game.spawn("orc", {14, 10})};
  game.run(4s);
  for (const EntityId orc : orcs) EXPECT_LT(distance(place_of(game, orc), {10, 10}), 1.25);
  EXPECT_GT(least_gap(game, orcs), touching_metres);
}

TEST(Separation, WithNoSpacingAPackBunchesUp) {
  Scenario game({.content = "[patch.'base:goblin'.brain]\nspacing = 0"});
  game.join("ada", {10, 10});
  const auto orcs = spawn_all(game, "orc", 3, {15, 10});
  game.run(2s);
  EXPECT_LT(least_gap(game, orcs), 0.15);
}

TEST(Separation, GuardsWhoShareAPostSpreadOutAndComeToRest) {
  Scenario game;
  game.join("ada", {10, 10});
  const auto guards = spawn_all(game, "guard", 12, {35, 10});
  game.run(6s);
  EXPECT_GT(least_gap(game, guards), 0.85);
  game.step();
  EXPECT_THAT(game.world().changed_last_tick<Place>(), testing::IsEmpty());
}

TEST(Separation, APackQueuesThroughACorridorAndItsDoor) {
  Scenario game({.content = separation_content, .map = "passage"});
  auto& ada = game.join("ada", {4.5, 2.5});
  const auto pack = spawn_all(game, "hunter", 8, {1.5, 2.5});
  game.run(1500ms);
  game.teleport(ada, {18, 2.5});
  for (int tick = 0; tick < 300; ++tick) {
    game.step();
    ASSERT_GT(least_gap(game, pack), 0.4) << "tick " << tick;
  }
  for (const EntityId orc : pack) EXPECT_GT(place_of(game, orc).x, 11);
}

TEST(Separation, NobodyBlocksACorridor) {
  // NPCs think in turns. In one order of the three, a fetcher is pushed onto the corner of a wall.
  for (int turn = 0; turn < 3; ++turn) {
    SCOPED_TRACE(turn);
    Scenario game({.content = separation_content, .map = "passage"});
    game.join("ada", {0.5, 0.5});
    game.value("set ada team monsters");
    game.step(turn);
    const auto idler = game.spawn("ogre", {6.5, 2.5});
    game.spawn("banana", {14.5, 2.5});
    const auto fetchers = spawn_all(game, "fetcher", 3, {2.5, 2.5});
    game.run(7s);
    for (const EntityId fetcher : fetchers) EXPECT_GT(place_of(game, fetcher).x, 11);
    EXPECT_LT(distance(place_of(game, idler), {6.5, 2.5}), 0.5);
  }
}

TEST(Separation, ALockedDoorIsGivenUpOnAtTheSecondTry) {
  Scenario game({.content = fmt::format("{}\n[patch.'base:door']\nlock = {{}}", separation_content),
                 .map = "passage"});
  game.join("ada", {0.5, 0.5});
  game.value("set ada team monsters");
  game.spawn("banana", {14.5, 2.5});
  const auto fetcher = game.spawn("fetcher", {2.5, 2.5});
  game.run_until([&] { return game.world().get<Steering>(fetcher).has_replanned; });
  EXPECT_THAT(game.shown(fetcher), testing::HasSubstr("move_to"));
  game.run(1500ms);
  EXPECT_FALSE(game.world().get<Steering>(fetcher).has_replanned);
  EXPECT_THAT(game.shown(fetcher), testing::Not(testing::HasSubstr("move_to")));
  EXPECT_NEAR(place_of(game, fetcher).x, 7.5, 0.6);
}

TEST(Separation, NobodyIsPushedIntoAWallOrASolid) {
  Scenario game({.content = separation_content});
  game.join("ada", {30, 50});
  const auto table = game.spawn("table", {48, 50});
  const auto orcs = spawn_all(game, "orc", 40, {49.5, 50});
  for (int tick = 0; tick < 120; ++tick) {
    game.step();
    for (const EntityId orc : orcs) {
      const Vec2 at = place_of(game, orc);
      ASSERT_LT(at.x, 50 - 0.34);
      ASSERT_GT(distance(outline_of(game.world(), table).nearest_to(at), at), 0.34);
    }
  }
  EXPECT_GT(least_gap(game, orcs), 0.4);
}

TEST(Separation, NobodyIsPushedOverAnEdge) {
  Scenario game({.content = separation_content, .map = "ledge"});
  game.join("ada", {0.5, 0.5});
  const auto orcs = spawn_all(game, "orc", 15, {2.5, 2}, 1);
  game.run(4s);
  for (const EntityId orc : orcs) EXPECT_EQ(game.number(orc, "floor"), 1);
}

TEST(Separation, NobodyIsPushedOffAClaimedSlot) {
  Scenario game({.content = separation_content});
  game.join("ada", {10, 10});
  game.spawn("turret", {22, 10});
  const auto gunner = game.spawn("guard", {23, 10});
  game.run(2s);
  ASSERT_EQ(game.number(gunner, "claims"), 1);
  const Vec2 post = place_of(game, gunner);
  std::vector<EntityId> all = spawn_all(game, "brute", 5, post);
  all.push_back(gunner);
  game.run(2s);
  EXPECT_EQ(place_of(game, gunner), post);
  EXPECT_GT(least_gap(game, all), touching_metres);
}

// The grid's order differs after a reload, and in a crush each NPC sees only some of the others.
TEST(Separation, ACrushGoesTheSameWayThroughReloads) {
  const auto play = [](bool reloads) {
    Scenario game({.content = separation_content, .audits = false});
    game.value("player ada 14 10");
    spawn_all(game, "orc", 700, {10, 10});
    for (int round = 0; round < 4; ++round) {
      game.step(10);
      if (reloads) game.value("reload");
    }
    return game.world().hash();
  };
  EXPECT_EQ(play(true), play(false));
}

}  // namespace
}  // namespace patina
