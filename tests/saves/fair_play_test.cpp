// What a restart does to one who lingers, to a grenade's team, and to what is inside a solid.

#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

TEST(SavedFight, OneWhoLingersIsAwayAndUnhurtAfterARestart) {
  SavedGame game;
  game.start();
  const EntityId ada = game.join("ada", "key");
  game.run("give ada grenade\ninput ada use\nstep 1");
  game.simulation->step({.leaves = {ada}});
  game.run("expect ada away false");
  game.restart();
  game.run("expect ada away true\nexpect ada linger_seconds 0\nstep 200\nexpect ada health 10");
  game.join("ada", "key");
  game.run("step 600\nexpect ada away false\naudit");
}

TEST(SavedFight, ProtectionAndAGrenadesTeamOutlastARestart) {
  SavedGame game;
  game.start();
  game.run(R"(player mate 11 10
              player foe 9 10
              player ward 10 11
              player bomber 10 10
              set mate team red
              set bomber team red
              set ward protected_seconds 4
              give bomber grenade
              input bomber use
              step 1
              despawn bomber)");
  game.restart();
  game.run(R"(step 100
              expect mate health 10
              expect ward health 10
              expect foe deaths 1
              step 20
              expect ward protected_seconds 0)");
}

TEST(SavedSolids, WhatASaveHasInsideOneIsMovedOut) {
  SavedGame game;
  game.start({game.pack("hall", "[object.block]")});
  game.run("spawn block 10 10\nspawn plank 10.4 10 as plank\nplayer ada 9.6 10");
  game.restart({game.pack("hall", "[object.block]\nbody = { size = [2, 2] }")});
  EXPECT_GT(game.run("get plank x"), 11);
  EXPECT_LT(game.run("get ada x"), 8.66);
}

}  // namespace
}  // namespace patina
