// Requests in recordings, and one that waits through a restart.

#include "server/replay/playback.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

TEST(SavedRequests, ThoseOfClientsAndOfTheConsoleReplayAndOneThatWaitsOutlastsARestart) {
  SavedGame game;
  game.records = true;
  game.start();
  const EntityId ada{game.run("player ada 10 10").get<std::uint64_t>()};
  game.run("spawn chest 11 10 as box\ninput ada interact\nstep 1");
  const EntityId gun{game.run("give ada magnum as gun").get<std::uint64_t>()};
  game.simulation->step({.requests = {{ada, {"transfer", {gun}}}}});
  game.run("expect gun holder box\nrequest ada transfer gun\nstep 1\nexpect gun holder ada");
  game.run("input ada transfer gun");
  must(game.recorder->finish());
  must(with_playback(game.recording(), {}, &Playback::run));

  game.restart();
  game.run("step 1\nexpect gun holder box");
}

}  // namespace
}  // namespace patina
