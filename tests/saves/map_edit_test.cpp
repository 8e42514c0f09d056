// A saved world whose map is edited: its levels, its spawns, and the copy that a start keeps.

#include "common/space/tile_number.hpp"
#include "server/app/start_backups.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/space/space.hpp"
#include "server/sim/saving/capture.hpp"
#include "tests/process_kit/process.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

// Each test runs with a save that records its map, and with one of the first release's kind.
class MapEdit : public testing::TestWithParam<bool> {
 protected:
  void begin(const std::string& map) {
    write(map);
    game.simulation = must(Simulation::create(options()));
  }
  void write(const std::string& map) { pack = game.pack("own", "[map.a]\n" + map); }
  void restart(const std::string& map) {
    WorldChanges all = game.simulation->capture(true).encode();
    saved.heading = all.heading;
    if (all.schema) saved.schema = *all.schema;
    if (all.orphans) saved.orphans = *all.orphans;
    for (auto& [place, row] : all.entities) {
      saved.entities.resize(std::max<std::size_t>(saved.entities.size(), place + 1));
      saved.entities[place] = std::move(row);
    }
    if (GetParam() && restarts++ == 0) {
      SaveSchema schema = must(decode_schema(saved.schema));
      schema.map.reset();
      saved.schema = encode(schema);
    }
    write(map);
    game.simulation = must(Simulation::create(options(), &saved));
    game.run("audit");
  }

  [[nodiscard]] SimOptions options() const {
    SimOptions chosen{.packs = more_packs, .map = "own:a", .seed = 7, .manual_clock = true};
    chosen.packs.push_back(pack);
    return chosen;
  }
  [[nodiscard]] const World& world() const { return game.simulation->world(); }
  [[nodiscard]] int count(const std::string& type) const { return game.run("count " + type); }
  [[nodiscard]] std::vector<EntityId> all_of(std::string_view type) const {
    std::vector<EntityId> ids = world().entities().all();
    std::erase_if(ids, [&](EntityId id) { return world().type_of(id).name != type; });
    return ids;
  }
  [[nodiscard]] Ground place_of(std::string_view type, std::size_t number = 0) const {
    return whereabouts(world(), all_of(type).at(number));
  }
  [[nodiscard]] std::string words_for(std::string_view type) const {
    const Ground place = place_of(type);
    return fmt::format("{} {} {}", place.at.x, place.at.y, place.floor);
  }

  SavedGame game;
  SavedWorld saved;
  std::string pack;
  std::vector<std::string> more_packs;
  int restarts = 0;
};

INSTANTIATE_TEST_SUITE_P(Saves, MapEdit, testing::Bool(),
                         [](const auto& test) { return test.param ? "FirstRelease" : "Present"; });

std::string tower(int width, int storeys, int levels = 3, int rooms = 4) {
  return fmt::format(R"(
    size = [{}, 20]
    floors = {}
    starts = [{{ x = 2, y = 2 }}]
    [map.a.dungeon]
    levels = {}
    rooms = [{}, 3]
    spawn_points = 26
    entrance = "ladder"
    exit = "exit"
    goal = "amulet")",
                     width, storeys, levels, rooms);
}

TEST_P(MapEdit, WhatIsOnALevelStaysWithItWhenStoreysOrTheWidthChange) {
  begin(tower(20, 2));
  game.run("spawn plank 5 5 1");
  const EntityId ada = game.join("ada", "her key");
  game.run("teleport ada " + words_for("base:exit") + "\nspawn turret " + words_for("base:amulet"));
  game.run("step 1\ngive ada dungeon_map\ninput ada use\nstep 20");
  game.simulation->step({.leaves = {ada}});
  std::map<EntityId, Ground> places;
  for (const EntityId id : world().entities().all()) places[id] = whereabouts(world(), id);
  std::map<EntityId, Mind> minds;
  for (const EntityId id : world().all_with<Mind>()) minds[id] = world().get<Mind>(id);
  const Spot spot = spot_of(places[ada].at);
  const std::size_t blocks = world().get<Explored>(ada).blocks.size();

  // The levels began on floor 2, at x = 160.
  for (const auto& [width, storeys, east] :
       {std::tuple{100, 3, 96}, {20, 5, 0}, {300, 2, 288}, {20, 2, 0}}) {
    SCOPED_TRACE(width);
    restart(tower(width, storeys));
    EXPECT_THAT(game.simulation->warnings(), IsEmpty());
    ASSERT_EQ(world().entities().count(), places.size());
    for (auto [id, place] : places) {
      if (place.floor >= 2) place = {{place.at.x + east, place.at.y}, place.floor + storeys - 2};
      const Ground now = whereabouts(world(), id);
      EXPECT_EQ(now.floor, place.floor);
      EXPECT_LT(distance(now.at, place.at), 1e-9);
    }
    for (const auto& [id, mind] : minds) {
      EXPECT_NEAR(world().get<Mind>(id).home_x, mind.home_x + east, 1e-9);
      EXPECT_EQ(world().get<Mind>(id).home_floor, mind.home_floor + storeys - 2);
    }
    EXPECT_EQ(world().get<Revealed>(ada).floors, 1U << static_cast<unsigned>(storeys));
    EXPECT_EQ(world().get<Explored>(ada).blocks.size(), blocks);
    constexpr int side = Layout::block_side;
    EXPECT_EQ(std::ranges::count(world().get<Explored>(ada).blocks,
                                 tile_number((spot.x + east) / side, spot.y / side, storeys),
                                 &Explored::Block::number),
              1);
  }
}

TEST_P(MapEdit, ARoundInFlightGoesOnOnItsLevel) {
  const std::string slow = "\n[patch.'base:magnum'.gun]\nspeed = 5";
  begin(tower(20, 1) + slow);
  const Vec2 at = place_of("base:ladder").at;
  game.run(fmt::format("player ada {0} {2} 1\nplayer bob {1} {2} 1", at.x - 2, at.x + 2, at.y));
  game.run("give ada magnum\ninput ada use\nstep 2\nexpect bob health 10");
  restart(tower(100, 2) + slow);
  game.run("step 20\nexpect bob health 8");
}

TEST_P(MapEdit, WhatWaitsForItsPackReturnsToItsLevel) {
  const std::string bats =
      game.pack("bats", "[character.vampire]\nextends = 'base:orc'\nlevels = []");
  more_packs = {bats};
  begin(tower(20, 1));
  game.run("spawn vampire " + words_for("base:amulet"));
  more_packs = {};
  restart(tower(20, 2));
  restart(tower(100, 4));
  more_packs = {bats};
  restart(tower(100, 3));
  EXPECT_EQ(place_of("bats:vampire"), place_of("base:amulet"));
  EXPECT_EQ(world().get<Mind>(all_of("bats:vampire")[0]).home_floor, 5);
  EXPECT_EQ(world().get<Mind>(all_of("bats:vampire")[0]).home_x, place_of("base:amulet").at.x);
}

TEST_P(MapEdit, AGoalThatComesBackWithItsPackIsTheOnlyOne) {
  const std::string crowns = game.pack("crowns", "[object.crown]\nextends = 'base:amulet'");
  std::string map = tower(20, 1);
  map.replace(map.find("amulet"), 6, "crown");
  for (int round = 0; round < 2; ++round) {
    more_packs = {crowns};
    round == 0 ? begin(map) : restart(map);
    EXPECT_EQ(count("crown"), 1);
    EXPECT_EQ(count("amulet"), 0);
    more_packs = {};
    restart(tower(20, 1));
  }
  EXPECT_EQ(count("amulet"), 1);
}

TEST_P(MapEdit, WhatWasOnARemovedStoreyComesDownAndEntersNoLevel) {
  begin(tower(20, 2));
  game.run("spawn magnum 15 15 1 as gun\nspawn guard 10 10 1 as npc\nstep 1");
  restart(tower(20, 1));
  EXPECT_THAT(game.simulation->warnings(), testing::ElementsAre(HasSubstr("moved 2")));
  game.run("expect gun floor 0\nexpect gun x 15\nexpect npc floor 0\nexpect npc home_floor 0");
  EXPECT_EQ(place_of("base:ladder").floor, 1);
}

TEST_P(MapEdit, ANewLevelIsPopulatedAndTheGoalMovesToTheLast) {
  begin(tower(20, 1, 2));
  const std::size_t before = world().entities().count();
  for (int starts = 0; starts < 2; ++starts) {
    restart(tower(20, 2, 3));
    EXPECT_EQ(world().entities().count(), before + 27);
    EXPECT_EQ(count("exit"), 2);
    EXPECT_EQ(count("amulet"), 1);
    EXPECT_EQ(place_of("base:amulet").floor, 4);
  }
}

TEST_P(MapEdit, OfARemovedLevelOnlyItemsAndPlayersComeToTheStart) {
  begin(tower(20, 1, 3));
  game.run("player ada " + words_for("base:amulet") + "\nspawn bat " + words_for("base:amulet") +
           " as bat");
  restart(tower(20, 1, 2));
  game.run("expect ada x 2.5\nexpect ada floor 0\nexpect bat floor 0");
  for (const EntityId npc : world().all_with<Mind>()) EXPECT_GT(whereabouts(world(), npc).floor, 0);
  EXPECT_EQ(count("exit"), 1);
  EXPECT_EQ(count("amulet"), 1);
  EXPECT_EQ(place_of("base:amulet").floor, 2);
}

TEST_P(MapEdit, WhatIsOnALevelStaysOnItWhenItsRoomsChangeToo) {
  begin(tower(20, 1));
  std::map<EntityId, int> floors;
  for (const EntityId id : world().entities().all()) floors[id] = whereabouts(world(), id).floor;
  restart(tower(100, 2, 3, 2));
  ASSERT_EQ(world().entities().count(), floors.size());
  for (const auto& [id, floor] : floors) EXPECT_EQ(whereabouts(world(), id).floor, floor + 1);
}

TEST_P(MapEdit, ADungeonThatIsGivenDrawnFloorsKeepsItsLevels) {
  const std::string map = tower(20, 2);
  begin(map.substr(map.find("[map.a.dungeon]")));
  const Ground goal = place_of("base:amulet");
  restart(map);
  EXPECT_THAT(game.simulation->warnings(), IsEmpty());
  EXPECT_EQ(place_of("base:amulet"), (Ground{{goal.at.x + 160, goal.at.y}, goal.floor + 2}));
}

// Each of `spawns` is a type and its x.
std::string room(const std::vector<std::pair<const char*, int>>& spawns, int shift = 0) {
  std::string map = fmt::format("size = [{}, 20]\nstarts = [{{ x = {}, y = 1 }}]\nspawns = [",
                                40 + shift, 1 + shift);
  for (const auto& [type, x] : spawns)
    map += fmt::format("{{ type = '{}', at = [{}.3, 10.5] }},", type, x + shift);
  return map + "]\n";
}

TEST_P(MapEdit, AnAddedSpawnAppearsOnceAndWhatWasTakenOrKilledDoesNot) {
  begin(room({{"magnum", 5}, {"goblin", 10}, {"table", 15}, {"banana", 20}}));
  game.run("player ada 5.3 10.5\nset 2 health 0\nstep 1\nteleport ada 2 2\ndespawn 4");
  const std::string more = room({{"bat", 2},
                                 {"magnum", 5},
                                 {"goblin", 10},
                                 {"magnum_pad", 12},
                                 {"table", 15},
                                 {"banana", 20},
                                 {"magnum", 25}});
  for (int starts = 0; starts < 3; ++starts) {
    restart(more);
    game.run("reload");
    EXPECT_THAT(game.simulation->warnings(), IsEmpty());
    EXPECT_EQ(count("goblin") + count("banana"), 0);
    EXPECT_EQ(count("bat") * count("magnum_pad") * count("table"), 1);
    ASSERT_EQ(count("magnum"), 2);
    EXPECT_EQ(whereabouts(world(), all_of("base:magnum")[1]).at.x, 25.3);
  }
}

TEST_P(MapEdit, NoSpawnIsMadeAgainForBeingReorderedMovedOrShifted) {
  begin(room({{"table", 5}, {"magnum", 10}, {"goblin", 15}, {"magnum", 20}}));
  game.run("set 3 health 0\nteleport 4 30 3");
  for (const std::string& map : {
           room({{"magnum", 20}, {"goblin", 15}, {"magnum", 10}, {"table", 5}}),
           room({{"table", 6}, {"magnum", 20}, {"goblin", 2}, {"magnum", 30}}),
           room({{"table", 6}, {"magnum", 20}, {"goblin", 2}, {"magnum", 30}}, 10),
           room({{"table", 6}}, 10),
           room({{"table", 6}}, 3),
           room({{"goblin", 2}, {"magnum", 30}, {"magnum", 20}, {"table", 6}}, 3),
       }) {
    restart(map);
    EXPECT_EQ(count("magnum"), 2) << map;
    EXPECT_EQ(count("goblin"), 0) << map;
    EXPECT_EQ(count("table"), 1) << map;
  }
}

TEST_P(MapEdit, RowsThatAreAddedAtTheBottomMoveAllThatIsOnTheMapWithIt) {
  const std::string map = "legend = { T = 'table', C = 'chair' }\nplan = '''\n@.T.C..\n";
  begin(map + "'''");
  game.run("spawn bat 6.5 0.5");
  restart(map + "'''");
  restart(map + "#######\n.......\n'''");
  EXPECT_EQ(words_for("base:bat"), "6.5 2.5 0");
  EXPECT_EQ(words_for("base:table"), "2.5 2.5 0");
  restart(map + "#######\n.......\n'''");
  EXPECT_EQ(words_for("base:bat"), "6.5 2.5 0");
  EXPECT_EQ(count("table"), 1);
}

TEST_P(MapEdit, AReloadMakesAnAddedSpawnWithWhatItHoldsAndARestartDoesNot) {
  begin(room({}));
  restart(room({}));
  const std::string sized = "plan = '''\n@.C*" + std::string(36, '.') + std::string(19, '\n') +
                            ".'''\nlegend.C = { type = 'chest', holds = ['bat'] }\n"
                            "[item.coin]\nlevels = [0]\nfrequency = 1e6";
  write(sized);
  game.run("reload\nreload");
  restart(sized);
  EXPECT_EQ(count("chest"), 1);
  EXPECT_EQ(count("bat"), 1);
  EXPECT_EQ(count("coin"), 1);
}

TEST_P(MapEdit, ALastSpawnThatAnOperatorRemovedStaysAwayWhereLevelsFollowIt) {
  const std::string map =
      "spawns = [{ type = 'ladder', at = [9, 9] },"
      " { type = 'sniper_rifle_pad', at = [5, 5] }]" +
      tower(20, 1);
  begin(map);
  game.run(fmt::format("despawn {}", raw(all_of("base:sniper_rifle_pad").at(0))));
  restart(map + "\n[item.new]");
  EXPECT_EQ(count("sniper_rifle_pad"), 0);
}

TEST_P(MapEdit, WhereASaveDoesNotShowWhichSpawnIsNewNoneIsMade) {
  begin(room({{"goblin", 10}}));
  game.run("player ada 2 2\nset 1 health 0");
  restart(room({{"orc", 5}, {"goblin", 10}}));
  EXPECT_EQ(count("goblin"), 0);
  EXPECT_EQ(count("orc"), GetParam() ? 0 : 1);
  EXPECT_EQ(game.simulation->warnings().size(), GetParam() ? 1 : 0);
}

TEST(MapEditAndCrash, ASpawnThatWasMadeAndNotSavedIsMadeAgain) {
  SavedGame game;
  game.map = "own:a";
  const std::string pack = game.pack("own", "[map.a]\n" + room({}));
  game.start({pack});
  must(game.saver->save());
  game.pack("own", "[map.a]\n" + room({{"bat", 5}}));
  game.start({pack});
  game.start({pack});
  game.restart({pack});
  EXPECT_EQ(game.run("count bat"), 1);
  EXPECT_EQ(game.run("history 1")["lines"][0]["by"], "the map");
}

class StartBackups : public testing::Test {
 protected:
  // With a wall where the gun lies, if it is at that x.
  Outcome run_with_wall_at(int x, std::string_view input, const fs::path& data = {}) {
    const std::string pack =
        game.pack("own", fmt::format("[map.a]\n{}walls = [{{ x = {}, y = 5 }}]", room({}), x));
    return run({{program_path("patina-server"), "sim", "--pack", pack, "--map", "own:a", "--data",
                 data.empty() ? game.data.path() : data}},
               input);
  }
  [[nodiscard]] fs::path backups() const { return game.data.path() / "backups"; }

  SavedGame game;
};

TEST_F(StartBackups, AStartThatMovesThingsFirstKeepsTheSaveAndOnlyTheNewestCopies) {
  ASSERT_EQ(run_with_wall_at(9, "spawn magnum 5.5 5.5 as gun\n").status, 0);
  ASSERT_EQ(run_with_wall_at(8, "").status, 0);
  EXPECT_FALSE(fs::exists(backups()));

  fs::create_directories(backups() / "before-start-1.unfinished");
  const fs::path first = backups() / "before-start-1";
  const std::string log = run_with_wall_at(5, "save\n").errors;
  EXPECT_THAT(log, HasSubstr(first.string()));
  EXPECT_THAT(log, testing::Not(HasSubstr("another program")));
  EXPECT_EQ(run_with_wall_at(9, "expect gun x 5.5\nexpect gun y 5.5\n", first).status, 0);

  for (std::size_t round = 0; round < max_start_backups; ++round) {
    ASSERT_EQ(run_with_wall_at(9, "teleport gun 5.5 5.5\n").status, 0);
    ASSERT_EQ(run_with_wall_at(5, "").status, 0);
  }
  EXPECT_FALSE(fs::exists(first));
  EXPECT_EQ(std::distance(fs::directory_iterator(backups()), {}), max_start_backups);
}

TEST_F(StartBackups, AStartThatMovesSomethingOutOfASolidKeepsACopy) {
  const auto run_with_statue = [&](std::string_view body, std::string_view input) {
    const std::string pack = game.pack("own", fmt::format("[object.statue]\n{}", body));
    return run({{program_path("patina-server"), "sim", "--pack", "test", "--pack", pack, "--map",
                 "empty", "--data", game.data.path()}},
               input);
  };
  ASSERT_EQ(run_with_statue("", "spawn statue 5 5\nspawn magnum 5 5\n").status, 0);
  EXPECT_THAT(run_with_statue("body = { size = [2, 2] }", "").errors, HasSubstr("before-start-1"));
}

TEST_F(StartBackups, WithoutACopyTheStartIsRefusedAndTheSaveIsAsItWas) {
  ASSERT_EQ(run_with_wall_at(9, "spawn magnum 5.5 5.5 as gun\n").status, 0);
  game.data.write("backups", "a file in the way");
  const Outcome refused = run_with_wall_at(5, "");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, HasSubstr("needs a copy"));
  EXPECT_EQ(run_with_wall_at(9, "expect gun x 5.5\nexpect gun y 5.5\n").status, 0);
}

}  // namespace
}  // namespace patina
