// A torch through restarts, and in a recording.

#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

constexpr const char* short_torch = "[patch.\"base:torch\".torch]\nseconds = 1.5";

TEST(SavedTorch, RestartedInEveryTickBurnsAsOneThatIsNot) {
  SavedGame steady;
  SavedGame shaken;
  const std::string mod = steady.pack("short", short_torch);
  for (SavedGame* game : {&steady, &shaken}) {
    game->start({mod});
    game->run("player ada 10 10\ngive ada torch");
  }
  for (int tick = 0; tick < 50; ++tick) {
    ASSERT_EQ(shaken.run("count torch"), 1) << tick;
    const std::string commands =
        fmt::format("input ada select {}\nstep 1\nhash", tick >= 20 && tick < 25 ? 2 : 1);
    shaken.restart({mod});
    ASSERT_EQ(shaken.run(commands), steady.run(commands)) << tick;
  }
  EXPECT_EQ(shaken.run("count torch"), 0);
}

TEST(SavedTorch, ReplaysFromASaveToItsEnd) {
  SavedGame game;
  const std::string mod = game.pack("short", short_torch);
  game.start({mod});
  game.run("player ada 10 10\ngive ada torch\nstep 10");
  game.records = true;
  game.restart({mod});
  EXPECT_EQ(game.run("step 10\nreload\nstep 24\ncount torch"), 1);
  EXPECT_EQ(game.run("step 1\ncount torch"), 0);
  EXPECT_EQ(game.finish_and_replay(), 35);
}

}  // namespace
}  // namespace patina
