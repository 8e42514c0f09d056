// What comes back from a save, with the same packs and with others.

#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

constexpr const char* candles = R"(
  [item.candle]
  components = { Charge = {} }
  [item.bag]
  inventory = { slots = 2 }
  [condition.blessed]
  modifiers = { cooldown = { multiplier = 0.5 } }
  [patch."base:bat"]
  gun = { projectile = "9mm", magazine = 4, cooldown = 1 }
  [patch."base:magnum"]
  components = { Charge = {} }
)";

constexpr const char* charge = R"(
  local Charge = patina.component("Charge", { left = 100, note = "fresh" })
  local Tally = patina.resource("Tally", { rolls = 0 })
  function on_script_loaded()
    patina.command("dice", "rolls", function()
      Tally:of().rolls = Tally:of().rolls + 1
      return { Tally:of().rolls, math.random(1000000) }
    end)
  end
)";

TEST(Save, AFightThatIsRestartedInEveryTickEndsAsOneThatIsNot) {
  const std::string fight = R"(
    player ada 10 10
    player bob 40 10
    player cy 12 20
    give ada rifle
    give bob grenade
    give cy banana
    set ada pouch.9mm 30
    spawn magnum 70 70
    spawn chair 20 10
    spawn turret 30 30
    spawn ammo_crate 33 30
    spawn guard 25 25
    spawn orc 14 22
    input bob use
    step 1
    input bob press drop
    input ada press use
    input cy move 1 0)";
  SavedGame steady;
  SavedGame shaken;
  for (SavedGame* game : {&steady, &shaken}) {
    game->start({"frost"});
    game->run(fight);
  }
  for (int tick = 0; tick < 170; ++tick) {
    const std::string commands = tick == 20      ? "input bob release drop\nstep 1\nhash"
                                 : tick == 60    ? "input ada reload\nstep 1\nhash"
                                 : tick % 9 == 0 ? "input ada use\nstep 1\nhash"
                                                 : "step 1\nhash";
    shaken.restart({"frost"});
    ASSERT_EQ(shaken.run(commands), steady.run(commands)) << "tick " << tick;
  }
  EXPECT_EQ(shaken.run("audit\ncount grenade"), 0);
}

TEST(Save, TheGroundTimerGoesOnFromWhereItWas) {
  SavedGame game;
  game.start();
  game.run("spawn magnum 10 10 as gun\nstep 90");
  game.restart();
  EXPECT_EQ(game.run("step 59\nget gun rusty"), false);
  EXPECT_EQ(game.run("step 1\nget gun rusty"), true);
}

TEST(Save, ACrashLosesOnlyWhatCameAfterTheLastCommit) {
  SavedGame game;
  game.start();
  game.run("player ada 10 10\nplayer bob 20 10\ngive ada magnum as gun\nstep 5");
  EXPECT_EQ(game.run("save")["tick"], 5);
  game.run("teleport gun 20 10\nstep 1\nexpect gun holder bob");
  game.start();
  EXPECT_EQ(game.run("expect gun holder ada\naudit\ncount magnum"), 1);
}

TEST(Save, AnIdIsNotGivenOutAgainAfterARestart) {
  SavedGame game;
  game.start();
  const auto first = game.run("spawn magnum 10 10 as gun\ndespawn gun");
  game.restart();
  EXPECT_NE(game.run("spawn magnum 10 10"), first);
}

TEST(Save, AModsStateAndTheRandomStreamGoOn) {
  SavedGame steady;
  SavedGame shaken;
  const std::string mod = steady.pack("lights", candles, charge);
  for (SavedGame* game : {&steady, &shaken}) {
    game->start({mod});
    game->run("spawn candle 5 5 as candle\nset candle Charge.left 0\nstep 3\ndice");
  }
  shaken.restart({mod});
  EXPECT_EQ(shaken.run("dice"), steady.run("dice"));
  EXPECT_EQ(shaken.run("get candle Charge.left"), 0);
}

TEST(Save, LoadingIsNotTakenForSpawningOrAdding) {
  SavedGame game;
  const std::string mod = game.pack("gifts", "", R"(
    function on_script_loaded()
      local function gift() patina.spawn("plank", 3, 3) end
      patina.on("joined", gift)
      patina.schedule("Update"):add(patina.system("gift", function(guns)
        for _ in guns:each() do patina.later(gift) end
      end):query(patina.query():added(patina.component("Rounds"))))
    end)");
  game.start({mod});
  game.join("ada", "key");
  EXPECT_EQ(game.run("spawn magnum 10 10\nstep 2\ncount plank"), 2);
  game.restart({mod});
  game.join("ada", "key");
  EXPECT_EQ(game.run("step 2\ncount plank"), 2);
}

TEST(Save, APlayerWhoWasOnlineIsAwayAndReturnsToTheSameGear) {
  SavedGame game;
  game.start();
  const EntityId ada = game.join("ada", "her key");
  game.run("teleport ada 10 10\ngive ada magnum as gun\nset gun loaded 2\nset ada pouch.9mm 9");
  game.restart();
  game.run(R"(
    expect ada away true
    spawn rifle 10 10 as rifle
    player bob 5 10
    give bob magnum
    input bob use
    step 200
    expect ada health 10
    expect rifle location ground
    expect gun rusty false
    reload
    expect ada away true
    audit)");
  EXPECT_NE(game.join("ada", "another key"), ada);
  game.run("get ada-2 x");
  EXPECT_EQ(game.join("whoever", "her key"), ada);
  game.run(
      "expect gun holder ada\nexpect gun loaded 2\nexpect ada pouch.9mm 9\nexpect rifle holder "
      "ada\naudit");
}

TEST(Save, AllOfAMissingPackComesBackWithIt) {
  SavedGame game;
  const std::string mod = game.pack("lights", candles, charge);
  game.start({mod});
  const auto candle = game.run(R"(
    player ada 10 10
    give ada bag as bag
    give bag rifle as rifle
    set rifle loaded 7
    give ada magnum as gun
    set gun Charge.left 0
    condition gun blessed on
    spawn bat 30 30 as bat
    set bat loaded 0
    dice
    spawn candle 20 20 as candle)");
  game.run("set candle Charge.left 0\nset candle Charge.note burnt");

  for (int starts = 0; starts < 2; ++starts) {
    game.restart();
    EXPECT_THAT(game.simulation->warnings(), testing::Contains(HasSubstr("1 of lights:candle")));
    EXPECT_EQ(game.run("audit\ncount rifle"), 0);
    EXPECT_NE(game.run("spawn plank 50 5"), candle);
    game.run("expect gun cooldown 0.5\nset gun loaded 3\nstep 10\nreload");
  }

  game.restart({mod});
  EXPECT_THAT(game.simulation->warnings(), testing::IsEmpty());
  game.restart({mod});
  EXPECT_EQ(game.run("dice")[0], 2);
  game.run(fmt::format("expect {} Charge.note burnt", candle.dump()));
  game.run(R"(
    expect candle Charge.left 0
    expect bag location equipped
    expect rifle holder bag
    expect rifle loaded 7
    expect gun Charge.left 0
    expect gun cooldown 0.25
    expect gun loaded 3
    expect bat ammo 0
    audit)");
}

TEST(Save, AMistakeThatIsUndoneCostsNothingWhetherItWasReloadedOrStartedWith) {
  for (const auto* steps : {"rr", "rs", "sr", "ss"}) {
    SavedGame game;
    const std::string mod = game.pack("lights", candles, charge);
    const auto take_up = [&](char step) {
      if (step == 'r') game.run("reload");
      if (step == 's') game.restart({mod});
    };
    game.start({mod});
    game.run(R"(
      spawn candle 20 20 as candle
      set candle Charge.left 0
      set candle Charge.note burnt
      spawn bat 30 30 as bat
      set bat loaded 0
      spawn magnum 40 30 as gun
      set gun Charge.left 80
      condition gun blessed on)");
    game.pack("lights", "[item.candle]\ncomponents = { Charge = {} }",
              "patina.component('Charge', { lef = 1, note = 5 })");
    take_up(steps[0]);
    game.run("expect candle Charge.note 5\nexpect gun cooldown 0.5");
    game.pack("lights", candles, charge);
    take_up(steps[1]);
    game.run(R"(
      expect candle Charge.left 0
      expect candle Charge.note burnt
      expect bat ammo 0
      expect gun Charge.left 80
      expect gun cooldown 0.25
      set gun Charge.left 0)");
    game.restart({mod});
    EXPECT_EQ(game.run("audit\nget gun Charge.left"), 0) << steps;
  }
}

TEST(Save, WhatLoadingItselfSpawnsIsSaved) {
  SavedGame game;
  game.start();
  game.run("spawn turret 10 10\nexpect 2 type base:slot\ndespawn 2\nspawn plank 20 20");
  game.restart();
  const auto hash = game.run("spawn plank 30 30\nhash");
  game.restart();
  EXPECT_EQ(game.run("audit\nhash"), hash);
}

TEST(Save, AnOrcDoesNotFightOneWhoHasLeft) {
  SavedGame game;
  game.start();
  const EntityId ada = game.join("ada", "her key");
  game.run(
      "teleport ada 10 10\nplayer far 10 35\nspawn orc 14 10 as orc\nstep 10\nexpect orc enemy "
      "ada");
  game.simulation->step({.leaves = {ada}});
  EXPECT_EQ(game.run("step 10\nexpect orc awake true\nget orc enemy"), nullptr);
}

TEST(Save, AKeptItemWhoseRoomOrHolderIsGoneGoesToTheGround) {
  SavedGame game;
  const std::string mod = game.pack("lights", candles, charge);
  game.start({mod});
  game.run("player ada 10 10\ngive ada candle as hers\nplayer bob 20 20\ngive bob candle as his");
  game.restart();
  game.run("give ada magnum as gun\ngive ada magnum\ngive ada magnum\ndespawn bob");
  game.restart({mod});
  EXPECT_EQ(game.run("audit\ncount candle"), 2);
  game.run(
      "expect gun location equipped\nexpect hers x 10\nexpect hers location ground\nexpect his "
      "location ground");
}

TEST(Save, EditedContentAppliesAndWhatIsNowInAWallIsMovedOut) {
  SavedGame game;
  game.map = "room";
  const std::string room =
      "[map.room]\nsize = [20, 20]\nstarts = [{ x = 1, y = 1, width = 2, height = 2 }]\n";
  const std::string mod = game.pack("own", room + "[item.lamp]\ncomponents = { Charge = {} }",
                                    "patina.component('Charge', { left = 5 })");
  game.start({mod});
  game.run("spawn magnum 10.5 10.5 as gun\nspawn lamp 3 3 as lamp\nset lamp Charge.left 0");
  must(game.saver->save());
  game.pack("own", room + R"(walls = [{ x = 10, y = 5, width = 1, height = 10 }]
    [item.a_new_one]
    [item.lamp]
    components = { Charge = { watts = 40 } }
    [patch."base:magnum".gun]
    magazine = 2)",
            "patina.component('Charge', { left = 5, watts = 1 })");
  game.start({mod});
  EXPECT_THAT(game.simulation->warnings(), testing::Contains(HasSubstr("moved 1")));
  game.restart({mod});
  EXPECT_NEAR(game.run("audit\nget gun x").get<double>(), 10.5, 1.01);
  game.run(
      "expect gun loaded 2\nexpect gun ammo 12\nexpect lamp Charge.left 0\nexpect lamp "
      "Charge.watts 40");

  game.crash();
  EXPECT_THAT(game.try_start().error(), HasSubstr("the map own:room"));
}

}  // namespace
}  // namespace patina
