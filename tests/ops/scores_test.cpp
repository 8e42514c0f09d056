// What a client can ask of a server, and how it judges its link.

#include <gmock/gmock.h>

#include "client/core/connection.hpp"
#include "client/core/network_simulator.hpp"
#include "server/game/health/health.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

TEST(Scores, TheBestAreRankedWhereverTheyAreAndThenTheOneWhoAsked) {
  Scenario game;
  Actor& ada = game.join("ada", {10, 10});
  for (int number = 1; number <= 14; ++number) {
    const EntityId id{std::stoull(game.value(fmt::format("player p{} 90 90", number)))};
    game.world().write<Score>(id) = {.kills = (number + 1) / 2, .deaths = number % 2};
  }
  game.run(1s);
  EXPECT_TRUE(ada.client.scores().rows.empty());

  ada.client.ask_for_scores();
  game.step(3);
  const Scores& scores = ada.client.scores();
  EXPECT_EQ(scores.players, 15);
  ASSERT_EQ(scores.rows.size(), Scores::max_best + 1);
  EXPECT_EQ(scores.rows[0], (Scores::Row{1, "p14", 7, 0}));
  EXPECT_EQ(scores.rows[1], (Scores::Row{2, "p13", 7, 1}));
  EXPECT_EQ(scores.rows.back(), (Scores::Row{15, "ada", 0, 0}));
}

TEST(Scores, AFloodOfRequestsGetsOneAnswer) {
  Scenario game;
  Actor& ada = game.join("ada", {10, 10});
  game.run(2s);
  const std::uint64_t before = ada.client.received_bytes();
  for (int count = 0; count < 100; ++count)
    ada.transport.send({}, Channel::control, encode(ScoresWanted{}));
  game.step(3);
  EXPECT_EQ(ada.client.scores().players, 1);
  EXPECT_LT(ada.client.received_bytes() - before, 150);
}

TEST(NetworkConditions, ItsDelayAndLossShowInTheLinksTally) {
  Scenario game;
  const auto dial = [&]() -> Result<std::shared_ptr<Transport>> {
    return std::make_shared<NetworkSimulator>(
        game.network().dial({}), NetworkConditions{200ms, 0.2}, [&] { return game.now(); }, 1);
  };
  const auto connection = Connection::open(dial, {.hello = {"ada"}}).value();
  Client& client = connection->client();
  for (int tick = 0; tick < 900; ++tick) {
    client.steer({.aim = Angle::from_degrees(tick)});
    connection->update(game.now());
    client.ping();
    game.step();
  }
  const LinkTally& link = client.link();
  EXPECT_NEAR(to_seconds(link.round_trip.value()), 0.26, 0.06) << "with the waits for ticks";
  EXPECT_NEAR(static_cast<double>(link.deltas_applied) / static_cast<double>(link.deltas_sent), 0.8,
              0.05);
  EXPECT_EQ(link.corrections, 0);

  game.teleport(client.avatar(), {5, 5});
  game.run_until([&] {
    connection->update(game.now());
    return link.corrections > 0;
  });
  EXPECT_GT(link.last_correction_metres, 1);
}

}  // namespace
}  // namespace patina
