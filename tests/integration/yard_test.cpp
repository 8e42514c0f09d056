// The bots that scripts/play starts leave the yard's sights to the player.

#include <list>

#include <gtest/gtest.h>

#include "client/bot/bot.hpp"
#include "server/game/space/space.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

TEST(YardBots, SpareTheGuardAndStayOutOfTheDungeon) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    Scenario game({.map = "yard", .seed = seed, .audits = false});
    std::list<std::pair<Actor*, Bot>> bots;
    for (std::uint64_t number = 0; number < 4; ++number)
      bots.emplace_back(&game.connect({.name = "bot"}), mix(seed, number));
    game.run(2s);
    for (int tick = 0; tick < 300 * 30; ++tick) {
      for (auto& [actor, bot] : bots) {
        actor->client.steer(bot.decide(actor->client));
        ASSERT_LT(whereabouts(game.world(), *actor).floor, 2);
      }
      game.step();
    }
    EXPECT_EQ(game.count("guard"), 1);
  }
}

TEST(YardBots, OneThatIsPutOnALevelMakesForTheExitAndNotTheLadder) {
  Scenario game({.content = "[patch.'base:goblin'.brain]\nenemies = []", .map = "yard"});
  Actor& actor = game.join("bot", {24.5, 12.5});
  actor.interact();
  game.run(1s);
  Bot bot(1);
  for (int tick = 0; whereabouts(game.world(), actor).floor == 2; ++tick) {
    ASSERT_LT(tick, 300 * 30);
    actor.client.steer(bot.decide(actor.client));
    game.step();
  }
  EXPECT_EQ(whereabouts(game.world(), actor).floor, 3);
}

}  // namespace
}  // namespace patina
