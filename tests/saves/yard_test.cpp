// Saves and recordings of the default map, which has both open floors and levels.

#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

// Steps onto the one of that type on ada's floor, and presses the interact key.
void work(const SavedGame& game, std::string_view type) {
  const World& world = game.simulation->world();
  const int floor = game.run("get ada floor");
  for (const EntityId id : world.entities().all()) {
    const Ground place = whereabouts(world, id);
    if (world.type_of(id).name != type || place.floor != floor) continue;
    game.run(fmt::format("teleport ada {} {} {}\ninput ada interact\nstep 5", place.at.x,
                         place.at.y, floor));
    return;
  }
  throw std::runtime_error("it is not there");
}

TEST(SavedYard, GoesOnLikeItsTwinThroughARunAndReplays) {
  SavedGame game;
  SavedGame twin;
  game.records = true;
  for (SavedGame* one : {&game, &twin}) {
    one->map = "yard";
    one->start();
    one->run("player ada 20 14\ngive ada magnum as gun\nplayer bob 2.5 10.5");
  }
  for (const char* type : {"base:hatch", "base:ladder", "base:hatch", "base:exit", "base:exit",
                           "base:amulet", "", "base:hatch"}) {
    game.restart();
    EXPECT_THAT(game.simulation->warnings(), testing::IsEmpty());
    game.run("reload");
    for (SavedGame* one : {&game, &twin}) {
      if (*type != '\0') work(*one, type);
      if (*type == '\0') one->run("set ada health 10\nstep 200\nexpect ada floor 0");
    }
    ASSERT_EQ(game.run("hash"), twin.run("hash")) << type;
    EXPECT_EQ(game.finish_and_replay(), *type != '\0' ? 5 : 200);
  }
  game.run("expect world run 1\nexpect ada floor 2\nexpect bob x 2.5\naudit");
}

// tests/formats/README.md says how these were made.

TEST(Formats, EveryOpenTileOfTheFirstYardIsStillThere) {
  SavedGame first;
  first.map = "first:yard";
  first.start({first.pack("first", contents_of(fs::path(PATINA_FORMATS_DIR) / "yard-1.toml"))});
  SavedGame present;
  present.map = "yard";
  present.start();
  const auto& before = first.simulation->world().resource<TileMap>();
  const auto& now = present.simulation->world().resource<TileMap>();
  ASSERT_EQ(before.size(), (MapSize{40, 28, 2}));
  for (int floor = 0; floor < 2; ++floor) {
    each_tile({0, 0, 40, 28}, [&](int x, int y) {
      if (before.solid(x, y, floor)) return;
      EXPECT_EQ(now.tile(x, y, floor), before.tile(x, y, floor)) << x << ", " << y;
    });
  }
}

TEST(Formats, AWorldSavedOnTheFirstYardOpensWholeAndGetsWhatTheYardHasGained) {
  SavedGame game;
  fs::copy(fs::path(PATINA_FORMATS_DIR) / "yard-1.db", game.file());
  game.start();
  // The guard's post with two slots, the torch, the hatch, and three levels with their ladder.
  constexpr int entities = 35 + 6 + 2 + 3 * 27 + 1;
  for (int visit = 0; visit < 2; ++visit) {
    EXPECT_THAT(game.simulation->warnings(), testing::IsEmpty());
    EXPECT_EQ(game.run("audit")["entities"], entities);
    if (visit == 0) game.run("expect ada x 20.5\nexpect ada y 13.5");
    game.run("expect gun holder ada\nexpect north y 26.9\nexpect upstairs floor 1");
    work(game, "base:hatch");
    EXPECT_EQ(game.run("get ada floor"), 2);
    work(game, "base:ladder");
    EXPECT_EQ(game.run("get ada floor"), 0);
    game.restart();
  }
}

TEST(Formats, APlayedYardOfTheFirstReleaseIsGivenNothingTwice) {
  SavedGame game;
  fs::copy(fs::path(PATINA_FORMATS_DIR) / "yard-2.db", game.file());
  game.start();
  for (int starts = 0; starts < 2; ++starts) {
    EXPECT_THAT(game.simulation->warnings(), testing::IsEmpty());
    EXPECT_EQ(game.run("audit")["entities"], 123);
    game.restart();
  }
  EXPECT_EQ(game.run("count door"), 1);

  // What was broken comes back, and what lay there stays.
  game.run("despawn ada\nstep 60000\nexpect 123 type base:magnum\naudit");
  EXPECT_EQ(game.run("count door"), 2);
  EXPECT_EQ(game.run("count chest"), 2);
  EXPECT_EQ(game.run("count guard"), 0);
  EXPECT_EQ(game.run("count plank"), 5);
}

TEST(Formats, APlayedYardOfTheFirstReleaseTakesAStoreyAndNewSpawns) {
  SavedGame before;
  SavedGame after;
  for (SavedGame* game : {&before, &after})
    fs::copy(fs::path(PATINA_FORMATS_DIR) / "yard-2.db", game->file());
  before.start();
  const World& shipped = before.simulation->world();
  std::string yard =
      contents_of(fs::path(PATINA_FORMATS_DIR) / "../../server/packs/base/yard.toml");
  yard = yard.substr(yard.find("plan = "));
  yard = yard.substr(0, yard.find("\"\"\"]")) + "\"\"\", '....']\n";
  after.start({after.pack("own", "[patch.map.'base:yard']\n" + yard + R"(
    spawns = [
      { type = "base:banana", at = [2.5, 2.5] },
      { type = "base:guard", at = [4.5, 2.5] },
      { type = "base:magnum", at = [6.5, 2.5] },
    ])")});
  EXPECT_THAT(after.simulation->warnings(), testing::IsEmpty());
  EXPECT_EQ(after.run("audit")["entities"], 123 + 3);
  after.run("expect ada floor 3");
  for (const EntityId id : shipped.entities().all()) {
    Ground place = whereabouts(shipped, id);
    if (place.floor >= 2) ++place.floor;
    EXPECT_EQ(whereabouts(after.simulation->world(), id), place) << raw(id);
  }
}

}  // namespace
}  // namespace patina
