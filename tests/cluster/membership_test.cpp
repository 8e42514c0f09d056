// Who is where in a cluster, whatever fails.

#include "tests/cluster/two_worlds.hpp"

namespace patina {
namespace {

TEST(Cluster, APlayerWhoJoinsAnyWorldIsLedToItsCharacterWithOnePassword) {
  TwoWorlds game;
  for (SimulatedWorld& world : game.cluster.worlds) {
    world.plan.password = "sesame";
    TwoWorlds::restart(world);
  }
  Connection& first = game.cluster.connect(game.town, {"ada", "sesame"}, key_of_player("ada"));
  game.await(game.town, "ada", first);
  game.cluster.drop(first);
  game.run(1s);
  game.await(game.town, "ada",
             game.cluster.connect(game.camp, {"another", "sesame"}, key_of_player("ada")));
  EXPECT_EQ(game.camp.world().entities().count(), 0U);
}

TEST(Cluster, OneKeyThatJoinsTwoWorldsAtOnceHasOneCharacter) {
  TwoWorlds game;
  game.connect(game.camp, "ada");
  game.connect(game.town, "ada");
  game.run(5s);
  EXPECT_EQ(game.camp.world().entities().count() + game.town.world().entities().count(), 1U);
}

TEST(Cluster, ANameIsTakenEverywhereUntilItsCharacterIsGone) {
  TwoWorlds game;
  game.join(game.camp, "ada");
  game.await(game.town, "ADA-2",
             game.cluster.connect(game.town, {"ADA"}, key_of_player("another")));
  game.camp.value("despawn ada");
  game.run(2s);
  game.await(game.town, "ada", game.cluster.connect(game.town, {"ada"}, key_of_player("a third")));
}

TEST(Cluster, ABanHoldsAndIsLiftedEverywhere) {
  TwoWorlds game;
  Connection& ada = game.join(game.town, "ada");
  const std::string key = key_of_player("ada").public_key.hex();
  game.camp.value("ban " + key + " cheating");
  game.run_until([&] { return ada.ended(); });
  EXPECT_EQ(ada.reason(), "banned: cheating");
  SimulatedWorld& ruin = game.add_ruin();
  game.run(1s);
  EXPECT_THAT(ruin.value("ban"), HasSubstr("cheating"));

  game.town.value("unban ada");
  game.run(2s);
  EXPECT_EQ(game.camp.value("ban"), "[]");
  game.join(game.camp, "ada");
}

TEST(Cluster, WhileTheDatabaseIsDownPlayGoesOnAndJourneysWaitOrAreRefused) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  game.cluster.drop(game.join(game.camp, "bob"));
  game.camp.value("give ada gem");
  game.camp.value("travel ada town");
  game.cluster.database.is_down = true;
  Connection& eve = game.connect(game.camp, "eve");
  game.run(30s);
  EXPECT_THAT(ada.reason(), HasSubstr("your journey waits"));
  EXPECT_THAT(eve.reason(), HasSubstr("cannot be looked up for now"));
  game.join(game.camp, "bob");
  EXPECT_THAT(game.camp.error("travel bob town"), HasSubstr("closed for now"));
  EXPECT_THAT(game.camp.error("where bob"), HasSubstr("database has failed"));
  EXPECT_FALSE(game.camp.link().stats().is_connected);

  game.cluster.database.is_down = false;
  game.await(game.town, "ada", ada);
  game.await(game.camp, "eve", eve);
  EXPECT_EQ(game.total("own:gem"), 1);
}

TEST(Cluster, NothingLeavesUntilTheSaveThatLacksItIsOnTheDisk) {
  TwoWorlds game;
  game.join(game.camp, "ada");
  game.run(1s);
  game.camp.has_slow_disk = true;
  game.camp.value("travel ada town");
  game.run(5s);
  EXPECT_FALSE(has(game.town, "ada"));
  TwoWorlds::restart(game.camp);
  EXPECT_TRUE(has(game.camp, "ada"));
}

TEST(Cluster, ACrashOfEitherWorldInAnyTickOfAJourneyLeavesOneCharacter) {
  TwoWorlds game;
  game.cluster.drop(game.join(game.camp, "ada"));
  game.camp.value("give ada gem");
  for (int ticks = 0; ticks < 36; ++ticks) {
    for (SimulatedWorld* victim : {&game.camp, &game.town}) {
      game.run(1s);
      const bool is_in_camp = has(game.camp, "ada");
      (is_in_camp ? game.camp : game.town)
          .value(is_in_camp ? "travel ada town" : "travel ada camp");
      for (int count = 0; count < ticks; ++count) game.step();
      TwoWorlds::restart(*victim);
      game.run(1500ms);
      ASSERT_NE(has(game.camp, "ada"), has(game.town, "ada")) << ticks;
    }
  }
  EXPECT_EQ(game.total("own:gem"), 1);
}

TEST(Cluster, AJourneyThatNoWorldClaimsIsTurnedBack) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  game.town.is_paused = true;
  game.camp.value("travel ada town");
  game.run(2s);
  EXPECT_THAT(game.camp.value("where ada"), HasSubstr(R"("bound_for":"town")"));
  game.await(game.camp, "ada", ada);
  game.run(1s);
  EXPECT_THAT(chat_of(ada), HasSubstr("no world took you in time"));
  game.town.is_paused = false;
  game.run(2s);
  EXPECT_FALSE(has(game.town, "ada"));
}

TEST(Cluster, ARestoredWorldGivesUpWhatHasLeftAndGetsBackWhatHasCome) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  Connection& bob = game.join(game.town, "bob");
  game.town.value("give bob vest");
  game.camp.value("give ada scope");
  game.camp.value("spawn gem 30 30");
  const std::string nails = game.camp.value("spawn nail 30 33");
  game.camp.value("set " + nails + " quantity 20");
  TempFolder backups;
  game.camp.value("backup " + (backups.path() / "old").string());

  game.camp.value("request ada drop " + the(game.camp, "own:scope"));
  for (const char* place : {"30 30", "30 33"}) {
    game.camp.value(std::string("teleport ada ") + place);
    game.run(1s);
  }
  game.camp.value("request ada drop " + nails + " 8");
  game.camp.value("travel ada town");
  game.town.value("travel bob camp");
  game.await(game.town, "ada", ada);
  game.await(game.camp, "bob", bob);
  ASSERT_EQ(game.town.value("total gem"), "1");
  ASSERT_EQ(game.town.value("total nail"), "12");

  game.camp.crash();
  game.camp.restore(backups.path() / "old");
  TwoWorlds::start(game.camp);
  EXPECT_FALSE(has(game.camp, "ada"));
  game.await(game.camp, "bob", bob);
  for (const char* type : {"own:gem", "own:scope", "own:vest"})
    EXPECT_EQ(game.total(type), 1) << type;
  EXPECT_EQ(game.camp.value("total nail"), "8");
  EXPECT_TRUE(game.camp.replay().has_value());
}

TEST(Cluster, ARestoreBringsBackNeitherWhatATravellerSpentNorARemovedCharacter) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("set " + game.camp.value("give ada scrap") + " quantity 12");
  TempFolder backups;
  game.camp.value("backup " + (backups.path() / "old").string());
  game.camp.value("request ada craft vest");
  game.camp.value("travel ada town");
  game.await(game.town, "ada", ada);

  game.cluster.drop(game.join(game.town, "bob"));
  game.town.value("travel bob camp");
  game.run_until([&] { return has(game.camp, "bob"); });
  game.camp.value("despawn bob");
  game.run(2s);
  game.await(game.town, "bob", game.connect(game.town, "bob"));

  game.camp.crash();
  game.camp.restore(backups.path() / "old");
  TwoWorlds::start(game.camp);
  game.run(1s);
  EXPECT_FALSE(has(game.camp, "bob"));
  EXPECT_EQ(game.total("own:scrap"), 7);
  EXPECT_EQ(game.total("own:vest"), 1);
}

TEST(Cluster, AGuestThatWasRemovedSinceTheCheckpointDoesNotComeHome) {
  TwoWorlds game;
  SimulatedWorld& ruin = game.add_ruin();
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("travel ada ruin");
  game.await(ruin, "ada", ada);
  game.run_until([&] { return !game.cluster.database.run("SELECT 1 FROM patina_guests").empty(); });
  ruin.value("despawn ada");
  game.run(1s);
  ruin.crash();
  Connection& anew = game.join(game.camp, "ada");
  const std::string gem = game.camp.value("give ada gem");
  game.run(25s);
  EXPECT_EQ(game.camp.value("get " + gem + " location"), "equipped");
  game.camp.value("travel ada town");
  game.await(game.town, "ada", anew);
  EXPECT_EQ(game.audit_cluster()["value"]["travelling"], 0);
}

TEST(Cluster, AServerThatIsStoppingClaimsNobody) {
  TwoWorlds game;
  SimulatedWorld& first = game.add_ruin();
  Connection& ada = game.join(game.camp, "ada");
  first.link().worker().catch_up();
  first.is_paused = true;
  game.camp.value("travel ada ruin");
  game.run(1s);
  ASSERT_TRUE(first.stop().has_value());
  game.await(game.add_ruin(), "ada", ada);
}

TEST(Cluster, ASaveThatTheJournalCannotExplainIsRefused) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  TempFolder backups;
  game.camp.value("backup " + (backups.path() / "old").string());
  game.camp.value("travel ada town");
  game.await(game.town, "ada", ada);
  game.run(12s);
  game.cluster.database.now += 24h * 15;
  game.run(15s);
  ASSERT_TRUE(game.cluster.database.run("SELECT 1 FROM patina_journeys").empty());
  game.camp.crash();
  game.camp.restore(backups.path() / "old");
  EXPECT_THAT(game.camp.start().error(), HasSubstr("older than the cluster's journal"));

  game.town.crash();
  game.cluster.database.run("UPDATE patina_worlds SET arrivals = 0");
  EXPECT_THAT(game.town.start().error(), HasSubstr("journeys that the cluster's database lacks"));
  game.town.plan.cluster.world = "city";
  EXPECT_THAT(game.town.start().error(), HasSubstr("this save is of the world town"));
  EXPECT_THAT([&] { game.add("town", game.pack.path()); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("another world named town")));
}

TEST(Cluster, ACopyOfAWorldWaitsForItsLeaseAndThenFencesIt) {
  TwoWorlds game;
  game.cluster.drop(game.join(game.camp, "ada"));
  game.camp.value("give ada gem");
  TempFolder backups;
  game.camp.value("backup " + (backups.path() / "copy").string());
  SimulatedWorld& copy = game.cluster.add(game.camp.plan);
  copy.restore(backups.path() / "copy");
  EXPECT_FALSE(copy.start().value());

  game.camp.value("travel ada town");
  game.camp.is_paused = true;
  game.run(11s);
  TwoWorlds::start(copy);
  game.camp.is_paused = false;
  game.run(3s);
  EXPECT_THAT(game.stops, testing::ElementsAre(HasSubstr("taken over by another server")));
  EXPECT_TRUE(has(copy, "ada"));
  EXPECT_FALSE(has(game.town, "ada"));
}

TEST(Cluster, TheGuestsOfATransientWorldThatDiesAreHomeAsOfOneCheckpoint) {
  TwoWorlds game;
  SimulatedWorld& ruin = game.add_ruin();
  Connection& ada = game.join(game.camp, "ada");
  Connection& bob = game.join(game.camp, "bob");
  game.camp.value("give ada gem");
  game.camp.value("travel ada ruin bob");
  game.await(ruin, "ada", ada);
  game.await(ruin, "bob", bob);
  ruin.value("give bob vest");
  game.run(4s);

  // The gem changes hands, and leaves at once.
  const std::string gem = the(ruin, "own:gem");
  for (const char* name : {"ada", "bob"}) ruin.value(fmt::format("teleport {} 20 20", name));
  ruin.value("request ada drop " + gem);
  ruin.value("request bob move " + gem + " bob");
  ruin.value("travel bob town");
  game.await(game.town, "bob", bob);
  ruin.is_paused = true;
  game.await(game.camp, "ada", ada);
  game.run(1s);
  EXPECT_THAT(chat_of(ada), HasSubstr("You are back: ruin has ended."));

  ruin.is_paused = false;
  ruin.value("travel ada town");
  game.run(3s);
  EXPECT_THAT(game.stops, testing::ElementsAre(HasSubstr("silent past its lease")));
  EXPECT_EQ(game.town.value("count gem"), "1");
  EXPECT_EQ(game.total("own:gem"), 1);
  EXPECT_EQ(game.total("own:vest"), 1);
}

TEST(Cluster, ATransientWorldOutlivesAnOutageAndSendsItsGuestsHomeWhenItStops) {
  TwoWorlds game;
  SimulatedWorld& ruin = game.add_ruin();
  Connection& ada = game.join(game.town, "ada");
  game.town.value("travel ada ruin");
  game.await(ruin, "ada", ada);
  game.cluster.database.is_down = ruin.line.is_cut = true;
  game.run(60s);
  game.cluster.database.is_down = false;
  game.run(5s);
  ruin.line.is_cut = false;
  game.run(15s);
  ASSERT_TRUE(ruin.is_running());

  ruin.value("give ada gem");
  ASSERT_TRUE(ruin.stop().has_value());
  game.run(1s);
  EXPECT_EQ(game.town.value("count gem"), "1");
  game.await(game.town, "ada", ada);
}

TEST(Cluster, TheAuditFindsAnItemThatIsInTwoWorlds) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("give ada gem");
  game.camp.value("travel ada town");
  game.await(game.town, "ada", ada);
  EXPECT_EQ(game.audit_cluster()["value"]["identities"], 2);
  game.cluster.database.run("UPDATE patina_journeys SET destination = 'camp', arrival = 0");
  game.run(1s);
  EXPECT_THAT(game.audit_cluster().value("error", ""), HasSubstr("there are 2 of camp/1/"));
}

}  // namespace
}  // namespace patina
