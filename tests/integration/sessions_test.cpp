// Clients that are wrong, slow or greedy. Each is told why, and nobody else notices.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

class Misbehaviour : public testing::Test {
 protected:
  void TearDown() override {
    bystander.use();
    game.run(1s);
    EXPECT_EQ(bystander.number(bystanders_gun, "loaded"), 5);
    EXPECT_TRUE(game.in_sync(bystander));
    EXPECT_EQ(game.count("rifle"), 1);
  }

  void send(Channel channel, std::string_view bytes) { ada.transport.send({}, channel, bytes); }
  std::string farewell(const Actor& actor) {
    game.run_until([&] { return actor.ended(); });
    return actor.client.farewell();
  }

  Scenario game{{.server = {.max_players = 3}}};
  Actor& bystander = game.join("bystander", {20, 10});
  EntityId bystanders_gun = game.give(bystander, "magnum");
  Actor& ada = game.join("ada", {10, 10});
  EntityId rifle = game.give(ada, "rifle");
};

TEST_F(Misbehaviour, GarbageDropsItsSenderWhoKeepsItsItems) {
  send(Channel::state, "\xFF\xFF\xFF");
  EXPECT_EQ(farewell(ada), "bad message: the message is damaged or cut off");
  EXPECT_EQ(game.location(rifle), "equipped");
  EXPECT_EQ(game.server().dropped(), 1);
}

TEST_F(Misbehaviour, AnOversizedMessageIsNamed) {
  send(Channel::control, std::string(2000, 'x'));
  EXPECT_THAT(farewell(ada), HasSubstr("too large"));
}

TEST_F(Misbehaviour, ASecondHelloMakesNoSecondCharacter) {
  send(Channel::control, encode(Hello{.name = "eve"}));
  EXPECT_THAT(farewell(ada), HasSubstr("second hello"));
  EXPECT_EQ(game.count("player"), 2);
}

TEST_F(Misbehaviour, ARefusalSaysWhy) {
  EXPECT_THAT(farewell(game.connect_as(KeyPair::from_seed(1), {"old"}, nullptr, 0)),
              HasSubstr("update the client"));
  EXPECT_THAT(farewell(game.connect_as(KeyPair::from_seed(1), {"new"}, nullptr, 9)),
              HasSubstr("update the server"));
  for (const char* name : {"", "two\nlines", "\xFF"}) {
    EXPECT_THAT(farewell(game.connect({.name = name})), HasSubstr("bad name"));
  }
  const auto& third = game.connect({.name = "third"});
  EXPECT_EQ(farewell(game.connect({.name = "fourth"})), "the server is full (3 players)");
  EXPECT_FALSE(third.ended());
}

TEST_F(Misbehaviour, AFloodIsDropped) {
  for (int message = 0; message < 5000; ++message) send(Channel::state, encode(Inputs{}));
  EXPECT_THAT(farewell(ada), HasSubstr("too many messages"));
}

TEST_F(Misbehaviour, MoreInputsMakeNobodyFaster) {
  ada.frozen = true;
  Inputs rush{.inputs = std::vector(Inputs::max_count, Input{.move = {1, 0}})};
  for (int tick = 0; tick < 30; ++tick, rush.first += Inputs::max_count) {
    send(Channel::state, encode(rush));
    game.step();
  }
  EXPECT_NEAR(game.number(ada, "x"), 15, 1e-9);
}

TEST_F(Misbehaviour, AStallLosesStepsButKeepsEveryActionInItsOrder) {
  const auto magnum = game.give(ada, "magnum");
  ada.connection.up.loss = 1;
  ada.walk({0, 1});
  game.step(3);
  ada.drop();
  game.step(3);
  ada.select(2);
  game.run(1s);
  ada.connection.up.loss = 0;
  game.step(6);
  EXPECT_EQ(game.location(rifle), "ground");
  EXPECT_EQ(game.location(magnum), "equipped");
  EXPECT_LE(ada.client.unacknowledged_inputs(), 9);
}

TEST_F(Misbehaviour, ASilentClientTimesOut) {
  ada.frozen = true;
  game.run(9s);
  EXPECT_EQ(game.server().players(), 2);
  game.run(2s);
  ada.frozen = false;
  EXPECT_THAT(farewell(ada), HasSubstr("timed out"));
}

TEST_F(Misbehaviour, AClientThatTalksButStopsReadingIsDropped) {
  ada.frozen = true;
  game.run_until([&] {
    send(Channel::state, encode(Inputs{}));
    return game.server().players() == 1;
  });
  ada.frozen = false;
  EXPECT_THAT(farewell(ada), HasSubstr("nothing was confirmed"));
}

TEST_F(Misbehaviour, AConnectionThatNeverSaysHelloIsClosed) {
  auto& mute = game.connect({.name = "mute"});
  mute.frozen = true;
  game.run(11s);
  mute.frozen = false;
  EXPECT_THAT(farewell(mute), HasSubstr("timed out"));
}

}  // namespace
}  // namespace patina
