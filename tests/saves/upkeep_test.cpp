// Litter and broken fixtures in the yard, through reloads, restarts and long play.

#include "server/ecs/world.hpp"
#include "server/game/items/inventory.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

constexpr int half_an_hour = 1800 * 30;
constexpr int five_minutes = 300 * 30;
constexpr const char* quick_yard = R"(
  [patch.map."base:yard"]
  litter = { after = 2, warning = 1 }
  fixtures = { return_after = 1 }
)";

class Upkeep : public testing::Test {
 protected:
  Upkeep() { game.map = "yard"; }

  void start(std::string_view content = {}) {
    pack = game.pack("own", content);
    game.start({pack});
    game.run("player ada 2.5 2.5");
  }
  void step(int ticks) const { game.run(fmt::format("step {}", ticks)); }
  [[nodiscard]] const World& world() const { return game.simulation->world(); }
  [[nodiscard]] int count(const std::string& type) const { return game.run("count " + type); }
  [[nodiscard]] std::vector<std::string> all_of(std::string_view type) const {
    std::vector<std::string> ids;
    for (const EntityId id : world().entities().all()) {
      if (world().type_of(id).name == type) ids.push_back(std::to_string(raw(id)));
    }
    return ids;
  }
  // Gives its id. Afterwards ada is in a corner, with it in her hands.
  [[nodiscard]] std::string take_from(std::string_view pad) const {
    const std::string id = all_of(pad).at(0);
    game.run(fmt::format("teleport ada {} {}\nstep 1\nteleport ada 2.5 2.5",
                         game.run("get " + id + " x").dump(), game.run("get " + id + " y").dump()));
    const EntityId ada{game.run("show ada")["id"].get<std::uint64_t>()};
    return std::to_string(raw(equipped_by(world(), ada)));
  }
  [[nodiscard]] bool exists(const std::string& id) const {
    return world().alive(EntityId{std::stoull(id)});
  }

  SavedGame game;
  std::string pack;
};

TEST_F(Upkeep, WhatAPadMadeRustsAwayAfterHalfAnHourUntouchedAndHistorySaysSo) {
  start();
  const std::string gun = take_from("base:magnum_pad");
  game.run("teleport " + gun + " 10.5 1.5");
  step(half_an_hour - 100);
  game.run("expect " + gun + " crumbling true\nteleport ada 10.5 1.5\nstep 1");
  game.run("expect " + gun + " crumbling false\nteleport " + gun + " 20.5 1.5");
  step(half_an_hour - 120 * 30 - 1);
  game.run("expect " + gun + " crumbling false\nstep 1\nexpect " + gun + " crumbling true");
  game.restart({pack});
  game.run("expect " + gun + " litter_seconds 120");
  step(120 * 30 - 1);
  EXPECT_TRUE(exists(gun));
  step(1);
  EXPECT_FALSE(exists(gun));
  const auto last = game.run("history " + gun)["lines"].back();
  EXPECT_EQ(last["what"], "gone");
  EXPECT_EQ(last["by"], "rust");
}

TEST_F(Upkeep, WhatIsCarriedStoredOrNotFromPlayStays) {
  start(std::string(quick_yard) + R"(
    [item.bag]
    inventory = { slots = 2 }
    [object.bag_pad]
    pickup = { template = "bag" })");
  game.run("spawn bag_pad 30.5 1.5\nspawn rifle 8.5 1.5 as placed");
  const std::string bag = take_from("own:bag_pad");
  game.run("give " + bag + " bag as inner\ngive inner knife as kept\nteleport " + bag +
           " 20.5 1.5");
  const std::string stored = take_from("base:knife_pad");
  game.run("teleport ada 23.5 23.3\ninput ada interact\nstep 1");
  game.run("input ada transfer " + stored + "\nstep 1\nexpect " + stored + " location stored");
  const std::string carried = take_from("base:smg_pad");
  const std::size_t before = world().entities().count();
  step(300);
  EXPECT_EQ(world().entities().count(), before);

  game.run("despawn kept\ndespawn inner\nstep 60");
  EXPECT_FALSE(exists(bag));
  game.run("despawn ada\nstep 60");
  EXPECT_FALSE(exists(carried));
}

TEST_F(Upkeep, DebrisBoxesOfRoundsAndLootThatWasTakenRustAwayToo) {
  start(quick_yard);
  const std::string sword = all_of("base:rusty_sword").at(0);
  game.run(fmt::format("teleport {} 2.5 2.5 0\nstep 1\nexpect {} holder ada", sword, sword));
  const int boxes = count("ammo_9mm");
  game.run("set ada pouch.9mm 9\nset ada health 0\nset " + all_of("base:table")[0] + " health 0");
  EXPECT_EQ(count("plank"), 4);
  EXPECT_EQ(count("ammo_9mm"), boxes + 1);
  step(60);
  EXPECT_EQ(count("plank"), 0);
  EXPECT_EQ(count("ammo_9mm"), boxes);
  EXPECT_FALSE(exists(sword));
}

TEST_F(Upkeep, AMapWithoutTheKeysKeepsItsLitterAndItsRuins) {
  start(quick_yard);
  const std::string gun = take_from("base:magnum_pad");
  game.run("teleport " + gun + " 10.5 1.5\nstep 40\nexpect " + gun + " crumbling true");
  game.run("set " + all_of("base:table")[0] + " health 0");
  game.pack("own", "[patch.map.'base:yard']\nlitter = false\nfixtures = false");
  game.run("reload\nset " + all_of("base:chair")[0] + " health 0");
  step(half_an_hour);
  game.run("expect " + gun + " crumbling false");
  EXPECT_EQ(count("plank"), 6);
  EXPECT_EQ(count("table"), 0);

  game.pack("own", quick_yard);
  game.run("reload\nstep 30\naudit");
  EXPECT_EQ(count("table"), 1);
  EXPECT_EQ(count("chair"), 2);
}

TEST_F(Upkeep, BrokenFixturesComeBackEmptyAndOnce) {
  start();
  for (const char* type : {"base:door", "base:chest", "base:guard"}) {
    for (const std::string& id : all_of(type)) game.run("set " + id + " health 0");
  }
  step(five_minutes - 1);
  game.restart({pack});
  EXPECT_EQ(count("door") + count("chest"), 0);
  step(1);
  EXPECT_EQ(count("door"), 2);
  game.run("reload");
  step(2 * five_minutes);
  EXPECT_EQ(count("door"), 2);
  EXPECT_EQ(count("guard"), 0);
  ASSERT_EQ(count("chest"), 2);
  game.run("audit\nexpect " + all_of("base:chest")[0] + " carried 0\nexpect " +
           all_of("base:chest")[0] + " facing 270");
}

TEST_F(Upkeep, AFixtureWaitsUntilNobodyIsInItsPlace) {
  start(quick_yard);
  game.run("set " + all_of("base:table")[0] + " health 0\nteleport ada 21.6 22.5\nstep 200");
  EXPECT_EQ(count("table"), 0);
  game.run("teleport ada 2.5 2.5\nstep 30");
  EXPECT_EQ(count("table"), 1);
}

TEST_F(Upkeep, AFixtureThatWasMovedIsNotDoubledAndReturnsWhereTheMapNowHasIt) {
  const auto map = [](int x) {
    return fmt::format("{}spawns = [{{ type = 'base:table', at = [{}.5, 1.5] }}]", quick_yard, x);
  };
  start(map(10));
  const std::string table = all_of("base:table").at(1);
  game.pack("own", map(20));
  game.run("reload\nteleport " + table + " 30.5 1.5\nstep 60");
  EXPECT_EQ(count("table"), 2);
  game.run("despawn " + table + "\nstep 30");
  game.run("expect " + all_of("base:table").at(1) + " x 20.5");
}

TEST_F(Upkeep, ANewRunDoublesNoFixture) {
  game.map = "outpost";
  start("[patch.map.'base:outpost']\nfixtures = { return_after = 10 }");
  const std::string flag = all_of("base:flag").at(0);
  game.run("set " + all_of("base:table")[0] + " health 0");
  game.run(fmt::format("teleport ada {} {} 1\ninput ada interact\nstep 600\naudit",
                       game.run("get " + flag + " x").dump(),
                       game.run("get " + flag + " y").dump()));
  game.run("expect world run 1");
  EXPECT_EQ(count("table"), 3);
}

TEST_F(Upkeep, AYardThatIsRestartedOrReloadedInEveryTickEndsAsOneThatIsNotAndReplays) {
  start(quick_yard);
  SavedGame steady;
  steady.map = "yard";
  steady.records = true;
  steady.start({pack});
  steady.run("player ada 2.5 2.5");
  const std::string table = all_of("base:table").at(0);
  for (int tick = 0; tick < 90; ++tick) {
    const std::string commands = tick == 0    ? "set " + table + " health 0\nteleport ada 16.5 17.5"
                                 : tick == 5  ? "input ada drop"
                                 : tick == 20 ? "teleport ada 20.5 22.5"
                                 : tick == 40 ? "teleport ada 2.5 2.5"
                                              : "";
    if (tick % 2 == 0) game.restart({pack});
    if (tick % 2 == 1) game.run("reload");
    ASSERT_EQ(game.run(commands + "\nstep 1\nhash"), steady.run(commands + "\nstep 1\nhash"))
        << tick;
  }
  EXPECT_EQ(count("table"), 1);
  EXPECT_EQ(count("plank"), 0);
  steady.finish_and_replay();
}

TEST_F(Upkeep, HoursOfTakingBreakingAndDyingLevelOff) {
  start();
  std::vector<std::size_t> entities;
  std::vector<std::size_t> timers;
  for (int hour = 0; hour < 3; ++hour) {
    for (int round = 0; round < 100; ++round) {
      game.run("teleport " + take_from("base:magnum_pad") + " 10.5 1.5");
      std::ignore = take_from("base:ammo_9mm_pad");
      game.run("set ada pouch.9mm 9\nset ada health 0");
      for (const char* type : {"base:door", "base:chest", "base:table", "base:chair"}) {
        for (const std::string& id : all_of(type)) game.run("set " + id + " health 0");
      }
      step(100);
      game.run("teleport ada 30.5 1.5");
      step(1080 - 102);
    }
    entities.push_back(world().entities().count());
    timers.push_back(world().timers().waiting());
  }
  game.run("audit");
  // An hour makes about 500, and the planks come in bursts of 18.
  EXPECT_LE(entities[2], entities[0] + 18);
  EXPECT_LE(timers[2], timers[0] + 18);
}

TEST_F(Upkeep, FaultsNameFileLineAndKey) {
  for (const auto& [line, error_text] :
       {std::pair{"litter = { after = 0 }", "content.toml:3: map.a.litter.after"},
        {"litter = { after = 9, condition = 'crumbly' }", "unknown condition"},
        {"fixtures = {}", "map.a.fixtures.return_after: is missing"}}) {
    pack = game.pack("own", std::string("[map.a]\nsize = [4, 4]\n") + line);
    EXPECT_THAT(game.try_start({pack}).error(), HasSubstr(error_text));
  }
}

}  // namespace
}  // namespace patina
