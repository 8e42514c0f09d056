// When a client comes back by itself, and when it must not.

#include <gmock/gmock.h>

#include "client/core/connection.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

class Reconnecting : public testing::Test {
 protected:
  void open(Reconnect reconnect = Reconnect::once_joined, const std::string& password = {}) {
    const auto dial = [this]() -> Result<std::shared_ptr<Transport>> {
      dialled_at.push_back(now);
      if (!reachable) return fail("no network");
      return game->network().dial({});
    };
    connection =
        Connection::open(dial, {{"ada", password}, key, reconnect, {}, seeded_keys(9), &assets})
            .value();
  }
  void join() {
    open();
    until([&] { return playing(); });
  }
  void step() {
    now += TickRate{}.time(1);
    connection->update(now);
    if (serving) game->step();
  }
  void run(Time span) {
    for (const Time end = now + span; now < end;) step();
  }
  void until(const std::function<bool()>& condition) {
    for (const Time end = now + 60s; !condition(); step()) ASSERT_LT(now, end);
  }
  // The seed decides the server's key.
  void start_server(ScenarioOptions options = {}) {
    game = &games.emplace_back(std::move(options));
    serving = true;
  }
  [[nodiscard]] bool playing() const {
    return connection->client().state() == Client::State::playing;
  }
  void expect_to_stay_away(const std::string& reason) {
    until([&] { return connection->ended(); });
    const std::size_t dials = dialled_at.size();
    run(20s);
    EXPECT_EQ(dialled_at.size(), dials);
    EXPECT_FALSE(connection->reconnecting());
    EXPECT_THAT(connection->reason(), HasSubstr(reason));
  }

  std::list<Scenario> games;
  Scenario* game = &games.emplace_back();
  KeyPair key = KeyPair::from_seed(1);
  Assets assets{""};
  std::unique_ptr<Connection> connection;
  bool serving = true;
  bool reachable = true;
  std::vector<Time> dialled_at;
  Time now{};
};

TEST_F(Reconnecting, AfterACleanStop) {
  join();
  game->server().shut_down("the server is shutting down");
  start_server();
  step();
  EXPECT_TRUE(connection->reconnecting());
  EXPECT_EQ(connection->reason(), "the server is shutting down");
  until([&] { return playing(); });
  EXPECT_FALSE(connection->reconnecting());
  EXPECT_EQ(game->server().players(), 1);
}

TEST_F(Reconnecting, AfterSilenceToTheSameCharacter) {
  join();
  const EntityId avatar = connection->client().avatar();
  const EntityId magnum = game->give(avatar, "magnum");
  serving = false;
  run(30s);
  EXPECT_TRUE(connection->reconnecting());
  serving = true;
  until([&] { return playing(); });
  run(1s);
  EXPECT_EQ(connection->client().mirror().equipped_by(avatar)->id, magnum);
  EXPECT_EQ(game->server().players(), 1);
}

TEST_F(Reconnecting, PausesGrowToABound) {
  join();
  reachable = false;
  game->server().shut_down("stopped");
  dialled_at = {now};
  run(60s);
  std::vector<Time> pauses;
  for (std::size_t index = 1; index < dialled_at.size(); ++index) {
    pauses.push_back(dialled_at[index] - dialled_at[index - 1]);
  }
  EXPECT_LT(pauses.front(), Connection::first_pause + 100ms);
  EXPECT_GT(pauses.back(), Connection::longest_pause / 2);
  EXPECT_LT(std::ranges::max(pauses), Connection::longest_pause + 100ms);
  EXPECT_EQ(connection->reason(), "no network");
}

TEST_F(Reconnecting, WaitsForRoomOnAFullServer) {
  join();
  game->server().shut_down("stopped");
  start_server({.server = {.max_players = 1}});
  Actor& bob = game->join("bob", {10, 10});
  run(5s);
  EXPECT_THAT(connection->reason(), HasSubstr("full"));
  bob.client.leave();
  until([&] { return playing(); });
}

TEST_F(Reconnecting, FinishesADownloadThatWasCutOff) {
  start_server({.content = "[sound.horn]\nfile = \"horn.wav\"\n",
                .files = {{"horn.wav", "RIFF" + std::string(900'000, 'x')}}});
  join();
  until([&] { return assets.bytes_missing() < assets.bytes_needed(); });
  game->server().shut_down("stopped");
  until([&] { return connection->attempts() == 2 && assets.files().size() == 1; });
  EXPECT_EQ(assets.bytes_missing(), 0);
}

TEST_F(Reconnecting, NotAfterAKick) {
  join();
  game->value("kick ada");
  expect_to_stay_away("kicked");
}

TEST_F(Reconnecting, NotAfterABan) {
  join();
  game->value("ban ada");
  expect_to_stay_away("banned");
}

TEST_F(Reconnecting, NotAfterBeingReplaced) {
  join();
  game->connect_as(key, {"ada"});
  expect_to_stay_away("replaced");
}

TEST_F(Reconnecting, NotAfterAWrongPassword) {
  start_server({.admission = {.password = "sesame"}});
  open(Reconnect::always, "guess");
  expect_to_stay_away("wrong password");
}

TEST_F(Reconnecting, NotToAChangedKey) {
  join();
  game->server().shut_down("stopped");
  start_server({.seed = 2});
  expect_to_stay_away("key has changed");
}

TEST_F(Reconnecting, NotAfterLeavingDuringAPause) {
  join();
  game->server().shut_down("stopped");
  step();
  connection->leave();
  expect_to_stay_away("stopped");
}

TEST_F(Reconnecting, BeforeTheFirstJoinOnlyIfAskedTo) {
  serving = false;
  open();
  expect_to_stay_away("no answer");
  open(Reconnect::always);
  run(20s);
  serving = true;
  until([&] { return playing(); });
}

}  // namespace
}  // namespace patina
