// Salvage with its camp and its ruin on separate servers.

#include "tests/cluster/two_worlds.hpp"

namespace patina {
namespace {

class SalvageApart : public testing::TestWithParam<bool> {
 protected:
  SalvageApart() {
    for (SimulatedWorld* world : {&game.camp, &game.town}) world->crash();
    game.cluster.database.run("DELETE FROM patina_worlds");
    game.cluster.database.run("DELETE FROM patina_destinations");
  }

  SimulatedWorld& add(const char* name, bool is_transient) {
    SimulatedWorld& world =
        game.cluster.add({.cluster = {.world = name, .is_transient = is_transient},
                          .sim = {.packs = {"salvage"}},
                          .records = true});
    TwoWorlds::start(world);
    return world;
  }

  static void go_to(SimulatedWorld& world, const std::string& who, std::string_view type,
                    double south) {
    const std::vector<EntityId> all = world.world().entities().all();
    const auto id = raw(*std::ranges::find(
        all, type, [&](EntityId one) { return world.world().type_of(one).name; }));
    world.value(fmt::format("teleport {} {} {}", who, world.value(fmt::format("get {} x", id)),
                            std::stod(world.value(fmt::format("get {} y", id))) - south));
  }

  TwoWorlds game;
};

TEST_P(SalvageApart, TheShaftLeadsToTheRuinsServerAndALiftOrDeathBack) {
  SimulatedWorld& camp = add("camp", false);
  SimulatedWorld& ruin = add("ruin", GetParam());
  Connection& ada = game.join(camp, "ada");
  Connection& bob = game.join(camp, "bob");
  game.run(1s);
  for (const char* name : {"ada", "bob"}) go_to(camp, name, "salvage:shaft", 1.6);
  camp.value("request ada interact " + the(camp, "salvage:shaft"));
  if (!GetParam()) camp.value("request bob interact " + the(camp, "salvage:shaft"));
  game.await(ruin, "ada", ada);
  game.await(ruin, "bob", bob);
  game.run(1s);
  EXPECT_EQ(ruin.value("get ada Below.round"), "1");
  EXPECT_EQ(ruin.value("get bob Below.round"), "1");

  const int scrap = std::stoi(camp.value("total scrap"));
  for (const char* name : {"ada", "bob"})
    ruin.value("set " + ruin.value(fmt::format("give {} scrap", name)) + " quantity 3");
  go_to(ruin, "ada", "salvage:lift", 0);
  ruin.value("set bob health 0");
  game.await(camp, "ada", ada);
  game.await(camp, "bob", bob);
  game.run(1s);
  EXPECT_EQ(std::stoi(camp.value("total scrap")), scrap + 3);
  EXPECT_EQ(camp.value("get ada carried"), "1");
  EXPECT_EQ(camp.value("get ada Below"), "false");
  EXPECT_TRUE(ruin.replay().has_value());
}

INSTANTIATE_TEST_SUITE_P(RuinIsTransient, SalvageApart, testing::Bool());

}  // namespace
}  // namespace patina
