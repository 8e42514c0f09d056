// The default map: open floors with a guarded turret, and a hatch to hidden levels.

#include <gmock/gmock.h>

#include "server/game/exploring/exploring.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/pickups/pads.hpp"
#include "server/game/space/space.hpp"
#include "server/game/templates/templates.hpp"
#include "tests/scenario/levels.hpp"

namespace patina {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int first_level = 2;
constexpr Vec2 quiet_corner{2.5, 10.5};

std::vector<EntityId> all_on(Scenario& game, int lowest, int highest) {
  std::vector<EntityId> ids = game.world().entities().all();
  std::erase_if(ids, [&](EntityId id) {
    return floor_of(game, id) < lowest || floor_of(game, id) > highest;
  });
  return ids;
}

void win(Scenario& game, Actor& actor) {
  for (const char* type : {"base:hatch", "base:exit", "base:exit", "base:amulet"})
    work(game, actor, type);
}

bool is_at_the_start(Scenario& game, EntityId id) {
  const Vec2 at = game.position(id);
  return floor_of(game, id) == 0 && at.x > 18 && at.x < 22 && at.y > 13 && at.y < 15;
}

int wrong_tiles(Scenario& game, const Actor& actor, int floor) {
  const auto& truth = game.world().resource<TileMap>();
  int count = 0;
  each_tile({0, 0, truth.size().width, truth.size().height}, [&](int x, int y) {
    const Tile held = actor.client.map().tile(x, y, floor);
    count += held != Tile::none && held != truth.tile(x, y, floor) ? 1 : 0;
  });
  return count;
}

TEST(Yard, PlayersJoinInTheOpenAndAreSentNothingOfTheLevels) {
  // From the east wall, with the widest view that there is.
  Scenario game({.content = "patch.player.view = 128", .map = "yard"});
  auto& ada = enter(game, "ada");
  EXPECT_TRUE(is_at_the_start(game, ada));
  EXPECT_FALSE(ada.client.map_hidden());
  EXPECT_EQ(ada.client.first_level(), first_level);
  game.teleport(ada, {38.5, 20.5});
  game.give(ada, "dungeon_map");
  ada.use();
  game.run(3s);

  const auto& truth = game.world().resource<TileMap>();
  ASSERT_EQ(truth.size().floors, 5);
  for (int floor = 0; floor < 5; ++floor) {
    EXPECT_EQ(known_tiles(ada.client.map(), floor),
              floor < first_level ? known_tiles(truth, floor) : 0);
  }
  for (const EntityId id : game.world().entities().all()) {
    const EntityId holder = game.holder(id);
    const bool is_shut_in =
        holder != EntityId::none && game.world().type_of(holder).name == "base:chest";
    EXPECT_EQ(ada.sees(id), floor_of(game, id) < first_level && !is_shut_in);
  }
  EXPECT_THAT(game.world().all_with<Awake>(), testing::ElementsAre(find(game, "base:guard", 0)));
  EXPECT_FALSE(game.world().has<Explored>(ada));
  EXPECT_TRUE(game.in_sync(ada));
}

TEST(Yard, LevelsDrawTheirTemplatesFromZero) {
  Scenario game({.map = "yard"});
  for (int level = 0; level < 3; ++level) {
    const std::vector<TypeId>& listed = spawn_table(game.world(), level).values();
    EXPECT_EQ(std::ranges::count_if(all_on(game, first_level + level, first_level + level),
                                    [&](EntityId id) {
                                      return std::ranges::count(listed,
                                                                game.world().type_of(id).id) > 0;
                                    }),
              26);
  }
}

TEST(Yard, TheHatchLeadsDownWithGearAndTheLadderBack) {
  Scenario game(calm("yard"));
  auto& ada = enter(game, "ada");
  auto& bob = enter(game, "bob");
  const EntityId hatch = find(game, "base:hatch", 0);
  const EntityId ladder = find(game, "base:ladder", first_level);
  EXPECT_LT(distance(game.position(hatch), game.position(ada)), 7);
  const auto gun = game.give(ada, "magnum");
  game.set(gun, "loaded", 2);

  work(game, ada, "base:hatch");
  EXPECT_EQ(floor_of(game, ada), first_level);
  EXPECT_TRUE(ada.client.map_hidden());
  EXPECT_EQ(ada.number(gun, "loaded"), 2);
  EXPECT_TRUE(ada.sees(ladder));
  EXPECT_FALSE(ada.sees(hatch) || ada.sees(bob) || bob.sees(ada) || bob.sees(gun));
  EXPECT_FALSE(ada.sees(find(game, "base:exit", first_level)));
  EXPECT_GE(known_tiles(ada.client.map(), first_level), 49);
  EXPECT_LT(known_tiles(ada.client.map(), first_level),
            known_tiles(game.world().resource<TileMap>(), first_level) / 2);
  EXPECT_TRUE(game.in_sync(ada) && game.in_sync(bob));
  game.run(3s);
  std::vector<int> awake_on;
  for (const EntityId npc : game.world().all_with<Awake>()) awake_on.push_back(floor_of(game, npc));
  EXPECT_THAT(awake_on, testing::Contains(first_level));
  EXPECT_THAT(awake_on, Each(testing::Le(first_level)));

  work(game, ada, "base:ladder");
  EXPECT_TRUE(is_at_the_start(game, ada));
  EXPECT_FALSE(ada.client.map_hidden());
  EXPECT_EQ(game.holder(gun), ada);
  EXPECT_TRUE(ada.sees(hatch) && bob.sees(gun));
  EXPECT_FALSE(ada.sees(ladder));
  EXPECT_TRUE(game.in_sync(ada) && game.in_sync(bob));
}

TEST(Yard, WhatVanishesInTheTickOfAPassageIsNotLeftInTheMirror) {
  Scenario game(calm("yard"));
  auto& ada = enter(game, "ada");
  for (const char* way : {"base:hatch", "base:ladder"}) {
    const EntityId plank = game.spawn("plank", game.position(ada), floor_of(game, ada));
    step_onto(game, ada, way);
    game.run(1s);
    ASSERT_TRUE(ada.sees(plank));
    const int floor = floor_of(game, ada);
    game.despawn(plank);
    ada.interact();
    game.step();
    ASSERT_NE(floor_of(game, ada), floor);
    game.run(1s);
    EXPECT_FALSE(ada.sees(plank));
    EXPECT_TRUE(game.in_sync(ada));
  }
}

TEST(Yard, MirrorsEndUpRightThroughPassagesAndReloadsOnABadNetwork) {
  ScenarioOptions options = calm("yard");
  options.link = {.loss = 0.2, .duplication = 0.1, .delay = 30ms, .jitter = 60ms};
  Scenario game(options);
  const std::array actors{&game.join("ada", quiet_corner), &game.join("bob", quiet_corner)};
  const std::vector<Area> starts = game.world().resource<OpenMap>().starts;
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    for (int move = 0; move < 12; ++move) {
      Actor& actor = *actors[random.below(actors.size())];
      const Area& start = starts[starts.size() - 1 - random.below(5)];
      game.teleport(actor, {start.x + 0.5, start.y + 0.5}, start.floor);
      actor.walk(Angle::from_degrees(random.between(0, 360)).direction());
      if (random.chance(0.05)) game.value("reload");
      game.step(static_cast<Ticks>(random.below(5)));
    }
    for (Actor* actor : actors) actor->stop();
    game.run(1s);
    game.run_until([&] { return game.in_sync(*actors[0]) && game.in_sync(*actors[1]); });
  }
  EXPECT_EQ(game.server().dropped(), 0);
}

TEST(Yard, TheDeadRestartOnTheirLevelOrInTheYard) {
  Scenario game(calm("yard"));
  auto& ada = enter(game, "ada");
  auto& bob = game.join("bob", {20.5, 22.5}, 1);
  work(game, ada, "base:hatch");
  work(game, ada, "base:exit");
  for (int death = 0; death < 8; ++death) {
    game.set(ada, "health", 0);
    game.set(bob, "health", 0);
    game.run(4s);
    EXPECT_EQ(game.number(ada, "health"), 10);
    EXPECT_EQ(floor_of(game, ada), first_level + 1);
    EXPECT_TRUE(is_at_the_start(game, bob));
  }
}

TEST(Yard, OneWhoLeftOnALevelComesBackToIt) {
  Scenario game(calm("yard"));
  auto& ada = enter(game, "ada");
  work(game, ada, "base:hatch");
  ada.client.leave();
  game.run(1s);
  auto& again = game.rejoin(ada);
  game.run(1s);
  EXPECT_TRUE(again.client.map_hidden());
  EXPECT_TRUE(game.in_sync(again));
  work(game, again, "base:ladder");
  EXPECT_EQ(known_tiles(again.client.map(), 0), known_tiles(game.world().resource<TileMap>(), 0));
  EXPECT_TRUE(game.in_sync(again));
}

TEST(Yard, AWinRenewsOnlyTheLevels) {
  Scenario game(calm("yard"));
  auto& ada = enter(game, "ada");
  auto& bob = game.join("bob", quiet_corner);
  auto& eve = enter(game, "eve");
  const EntityId absent = eve;
  work(game, eve, "base:hatch");
  eve.client.leave();
  const EntityId sword = game.give(ada, "huge_sword");
  game.spawn("plank", {20.5, 22.5}, 1);
  game.despawn(find(game, "base:table", 0));
  game.set(bob, "health", 3);
  win(game, ada);
  const std::vector<EntityId> in_levels = all_on(game, first_level, 4);
  std::vector<EntityId> in_yard = all_on(game, 0, 1);
  const Vec2 old_goal = game.position(find(game, "base:amulet", 4));
  const std::uint64_t revision = bob.client.map().revision();

  game.run(7s);
  EXPECT_EQ(game.value("get world run"), "1");
  EXPECT_TRUE(is_at_the_start(game, ada));
  EXPECT_TRUE(is_at_the_start(game, absent));
  EXPECT_EQ(game.holder(sword), ada);
  std::ranges::copy_if(in_levels, std::back_inserter(in_yard),
                       [&](EntityId id) { return game.world().alive(id); });
  EXPECT_THAT(all_on(game, 0, 1), testing::UnorderedElementsAreArray(in_yard));
  EXPECT_EQ(all_on(game, first_level, 4).size(), 3 * 27 + 1);
  EXPECT_NE(game.position(find(game, "base:amulet", 4)), old_goal);
  EXPECT_EQ(game.position(bob), quiet_corner);
  EXPECT_EQ(game.number(bob, "health"), 3);
  EXPECT_EQ(bob.client.map().revision(), revision);
  EXPECT_TRUE(game.in_sync(ada) && game.in_sync(bob));
}

TEST(Yard, NothingIsKnownOfANewRunsLevels) {
  Scenario game(calm("yard"));
  auto& ada = enter(game, "ada");
  auto& bob = enter(game, "bob");
  work(game, bob, "base:hatch");
  game.give(bob, "dungeon_map");
  bob.use();
  game.run(1s);
  const auto& truth = game.world().resource<TileMap>();
  ASSERT_EQ(known_tiles(bob.client.map(), first_level), known_tiles(truth, first_level));
  work(game, bob, "base:ladder");
  win(game, ada);
  game.run(7s);

  for (Actor* actor : {&ada, &bob}) {
    const TileMap& held = actor->client.map();
    EXPECT_EQ(known_tiles(held, 0), known_tiles(truth, 0));
    work(game, *actor, "base:hatch");
    EXPECT_EQ(wrong_tiles(game, *actor, first_level), 0);
    EXPECT_GE(known_tiles(held, first_level), 49);
    EXPECT_LT(known_tiles(held, first_level), known_tiles(truth, first_level) / 2);
    EXPECT_EQ(known_tiles(held, 4), 0);
    work(game, *actor, "base:ladder");
    EXPECT_EQ(known_tiles(held, 0), known_tiles(truth, 0));
    EXPECT_TRUE(game.in_sync(*actor));
  }
}

TEST(Yard, NoPlaceInTheGuardsPostHasAViewOfAStartOrAPad) {
  Scenario game({.map = "yard"});
  const auto& tiles = game.world().resource<TileMap>();
  std::vector<Vec2> places{game.position(find(game, "base:hatch", 0))};
  each_tile({18, 13, 4, 2}, [&](int x, int y) { places.push_back({x + 0.5, y + 0.5}); });
  for (const EntityId id : all_on(game, 0, 0)) {
    if (game.world().part<Pad>(id) != nullptr) places.push_back(game.position(id));
  }
  ASSERT_EQ(places.size(), 1 + 8 + 13);
  each_tile({13, 28, 16, 5}, [&](int x, int y) {
    for (const Vec2 place : places) EXPECT_FALSE(tiles.clear_between({x + 0.5, y + 0.5}, place, 0));
  });
  EXPECT_NEAR(distance(game.position(find(game, "base:turret", 0)), {21.5, 14.5}), 15.3, 0.1);
}

TEST(Yard, TheGuardMansTheTurretAgainstOneWhoWalksIn) {
  Scenario game({.map = "yard"});
  const EntityId turret = find(game, "base:turret", 0);
  const EntityId guard = find(game, "base:guard", 0);
  const Vec2 post = game.position(guard);
  auto& ada = game.join("ada", {12.5, 26.5});
  ada.walk({1, 0});
  game.run_until([&] { return game.position(ada).x > 16.6; });
  EXPECT_EQ(game.number(turret, "loaded"), 20);
  ada.walk({0, 1});
  game.run_until([&] { return game.number(ada, "health") == 0; });
  ada.stop();
  EXPECT_LE(game.number(turret, "loaded"), 15);

  game.run(20s);
  EXPECT_TRUE(is_at_the_start(game, ada));
  EXPECT_EQ(game.number(ada, "health"), 10);
  EXPECT_LT(distance(game.position(guard), post), 1);
}

TEST(Yard, APlayerCanTakeTheTurretOnceItsGuardIsGone) {
  Scenario game({.map = "yard"});
  game.despawn(find(game, "base:guard", 0));
  auto& ada = enter(game, "ada");
  work(game, ada, "base:turret");
  ada.use();
  game.run(1s);
  EXPECT_EQ(game.number(find(game, "base:turret", 0), "loaded"), 19);
}

TEST(Yard, AReloadKeepsWhichFloorsAreLevels) {
  constexpr const char* map = R"(
    [map.a]
    size = [8, 8]
    floors = {}
    dungeon = {{ levels = {}, rooms = [2, 1], exit = "exit", goal = "amulet" }})";
  Scenario game({.content = fmt::format(map, 1, 2), .map = "a"});
  game.value("reload");
  game.edit("own.toml", fmt::format(map, 2, 1));
  EXPECT_THAT(game.error("reload"), HasSubstr("needs a restart"));
}

TEST(Yard, FaultsNameFileLineAndKey) {
  EXPECT_THAT(content_errors("[map.a]\nextends = 'yard'\ndungeon = false"), IsEmpty());
  EXPECT_THAT(content_errors("[map.a]\nextends = 'yard'\nhidden = false"),
              HasSubstr("own.toml:3: map.a.hidden: cannot be chosen"));
  EXPECT_THAT(content_errors("[map.a]\nextends = 'yard'\ndungeon.levels = 31"),
              HasSubstr("own.toml:3: map.a.dungeon.levels: makes 33 floors"));
  EXPECT_THAT(content_errors("[map.a]\nextends = 'yard'\ndungeon.entrance = 'ladde'"),
              HasSubstr("own.toml:3: map.a.dungeon.entrance"));
  EXPECT_THAT(content_errors("[map.a]\nextends = 'dungeon'\nsize = [8100, 4]"),
              HasSubstr("map.a: is too large"));
  EXPECT_THAT(content_errors("[object.a]\nexit.to = 'strat'"),
              HasSubstr("own.toml:2: object.a.exit.to: must be one of"));
}

}  // namespace
}  // namespace patina
