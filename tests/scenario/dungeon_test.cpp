// The generated dungeon: its levels, what a client learns of them, and the run.

#include "server/game/maps/dungeon.hpp"

#include <set>

#include <gmock/gmock.h>

#include "common/space/path_finder.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/space/space.hpp"
#include "tests/scenario/levels.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Dungeon, CanBeFinishedWithAThousandSeeds) {
  Scenario game(calm("dungeon"));
  PathFinder finder;
  std::set<std::pair<double, double>> goals;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Layout layout = game.world().resource<OpenMap>().lay_out(seed);
    ASSERT_EQ(layout.tiles.size().floors, 3);
    ASSERT_EQ(layout.spawns.size(), 3);
    for (std::size_t level = 0; level < 3; ++level) {
      const Area& start = layout.starts.at(level);
      const TypeId type = layout.spawns[level].type;
      const Ground& place = layout.spawns[level].ground;
      ASSERT_EQ(game.world().type(type).name, level < 2 ? "base:exit" : "base:amulet");
      ASSERT_EQ(place.floor, level);
      each_tile(start, [&](int x, int y) { ASSERT_FALSE(layout.tiles.solid(x, y, start.floor)); });
      // A search for nothing visits all that can be reached.
      int open = 0;
      each_tile({0, 0, layout.tiles.size().width, layout.tiles.size().height},
                [&](int x, int y) { open += layout.tiles.solid(x, y, start.floor) ? 0 : 1; });
      finder.find(layout.tiles, {{start.x + 0.5, start.y + 0.5}, start.floor},
                  {[](const Waypoint&) { return false; }});
      ASSERT_EQ(finder.tiles_searched(), open) << seed;
      ASSERT_TRUE(check_ground(layout.tiles, place)) << seed;
    }
    goals.emplace(layout.spawns[2].ground.at.x, layout.spawns[2].ground.at.y);
  }
  EXPECT_GT(goals.size(), 100);
}

TEST(Dungeon, FollowsFromTheSeed) {
  const auto hash_and_goal = [](std::uint64_t seed) {
    Scenario game({.map = "dungeon", .seed = seed});
    enter(game, "ada");
    return std::pair(game.value("hash"), game.text(find(game, "base:amulet", 2), "x"));
  };
  EXPECT_EQ(hash_and_goal(5), hash_and_goal(5));
  EXPECT_NE(hash_and_goal(5).second, hash_and_goal(6).second);
}

TEST(Dungeon, AnExitTakesOnePlayerOnWithTheirGear) {
  Scenario game(calm("dungeon"));
  auto& ada = enter(game, "ada");
  auto& bob = enter(game, "bob");
  const auto gun = game.give(ada, "magnum");
  game.set(gun, "loaded", 2);
  game.step();
  EXPECT_TRUE(bob.sees(gun));
  work(game, ada, "base:exit");
  EXPECT_EQ(game.number(ada, "floor"), 1);
  EXPECT_EQ(game.number(bob, "floor"), 0);
  EXPECT_EQ(game.holder(gun), ada);
  EXPECT_EQ(ada.number(gun, "loaded"), 2);
  EXPECT_FALSE(bob.sees(ada));
  EXPECT_TRUE(game.in_sync(ada) && game.in_sync(bob));
  EXPECT_EQ(game.text(ada, "team"), game.text(bob, "team"));

  game.set(ada, "health", 0);
  game.run(4s);
  EXPECT_EQ(game.number(ada, "health"), 10);
  EXPECT_EQ(game.number(ada, "floor"), 1);
}

TEST(Dungeon, OnlyWhatWasSeenIsSentUntilAMapIsRead) {
  Scenario game(calm("dungeon"));
  auto& ada = enter(game, "ada");
  const TileMap& truth = game.world().resource<TileMap>();
  const TileMap& sent = ada.client.map();
  const EntityId exit = find(game, "base:exit", 0);
  EXPECT_GE(known_tiles(sent, 0), 49);
  each_tile({0, 0, truth.size().width, truth.size().height}, [&](int x, int y) {
    if (sent.tile(x, y, 0) == Tile::none) return;
    EXPECT_LE(distance({x + 0.5, y + 0.5}, game.position(ada)), 8 + 1.5);
  });
  EXPECT_FALSE(ada.sees(exit));

  const int at_first = known_tiles(sent, 0);
  game.teleport(ada, game.position(exit));
  game.run(1s);
  EXPECT_GE(known_tiles(sent, 0), at_first + 49);
  EXPECT_LT(known_tiles(sent, 0), known_tiles(truth, 0) / 2);

  auto& bob = enter(game, "bob");
  game.give(bob, "dungeon_map");
  bob.use();
  game.run(1s);
  EXPECT_EQ(known_tiles(bob.client.map(), 0), known_tiles(truth, 0));
  EXPECT_EQ(known_tiles(bob.client.map(), 1), 0);
  EXPECT_EQ(bob.look_of(exit).glyph, ">");
  EXPECT_LT(known_tiles(sent, 0), known_tiles(truth, 0) / 2);
  EXPECT_TRUE(game.in_sync(ada) && game.in_sync(bob));
}

TEST(Dungeon, WallsAndClosedDoorsHideWhatIsBehindThem) {
  Scenario game({.content = R"(
    [map.cells]
    hidden = true
    legend = { d = { type = "door", facing = 90 }, m = "magnum" }
    plan = """
#########
#..@d..m#
#########
"""
  )",
                 .map = "cells"});
  auto& ada = enter(game, "ada");
  const EntityId gun = find(game, "base:magnum", 0);
  EXPECT_FALSE(ada.sees(gun));
  EXPECT_EQ(ada.client.map().tile(7, 1, 0), Tile::none);
  ada.interact();
  game.run(1s);
  EXPECT_TRUE(ada.sees(gun));
}

TEST(Dungeon, TheGoalWinsAndANewRunFollows) {
  Scenario game(calm("dungeon"));
  auto& ada = enter(game, "ada");
  auto& bob = enter(game, "bob");
  const auto sword = game.give(ada, "huge_sword");
  work(game, ada, "base:exit");
  work(game, ada, "base:exit");
  const EntityId old_goal = find(game, "base:amulet", 2);
  const Vec2 old_place = game.position(old_goal);
  work(game, ada, "base:amulet");
  EXPECT_EQ(bob.client.globals().get<std::string>(bob.client.catalog().key("won_by")), "ada");

  game.run(7s);
  EXPECT_EQ(game.value("get world run"), "1");
  EXPECT_EQ(bob.client.globals().find(bob.client.catalog().key("won_by")), nullptr);
  EXPECT_FALSE(game.world().alive(old_goal));
  EXPECT_NE(game.position(find(game, "base:amulet", 2)), old_place);
  EXPECT_EQ(game.number(ada, "floor"), 0);
  EXPECT_EQ(game.holder(sword), ada);
  EXPECT_EQ(known_tiles(ada.client.map(), 2), 0);
  EXPECT_GE(known_tiles(ada.client.map(), 0), 49);
  EXPECT_TRUE(game.in_sync(ada) && game.in_sync(bob));
}

TEST(Dungeon, OtherLevelsSleep) {
  Scenario game(calm("dungeon"));
  enter(game, "ada");
  game.run(2s);
  const auto awake = game.world().all_with<Awake>();
  EXPECT_FALSE(awake.empty());
  for (const EntityId npc : awake) EXPECT_EQ(game.number(npc, "floor"), 0);
}

TEST(Dungeon, FaultsNameFileLineAndKey) {
  EXPECT_THAT(content_errors("[map.a]\nextends = 'dungeon'\ndungeon = { goal = 'amulett' }"),
              AllOf(HasSubstr("own.toml:3: map.a.dungeon.goal"), HasSubstr("'amulet'")));
  EXPECT_THAT(content_errors(
                  "[map.a]\nplan = '@x'\nlegend.x = { type = 'goblin', holds = ['bat', 'bat'] }"),
              HasSubstr("own.toml:3: map.a.legend.x.holds: no room for base:bat"));
  EXPECT_THAT(content_errors("[map.a]\nsize = [999, 999]\nhidden = true"),
              HasSubstr("too large to be hidden"));
  EXPECT_THAT(content_errors("[map.a]\nplan = '@x'\nlegend = { x = 'gobiln' }"),
              AllOf(HasSubstr("own.toml:3: map.a.legend.x"), HasSubstr("'goblin'")));
}

}  // namespace
}  // namespace patina
