// Players on a real server: the life of a gun, and what a faulty client can and cannot do.

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "common/random.hpp"
#include "proto/wire/inputs.hpp"
#include "tests/process/live_game.hpp"

namespace patina {
namespace {

using testing::Each;
using testing::Ge;
using testing::HasSubstr;

bool sees_brown(const Player& player, EntityId item) {
  const Mirrored* seen = player.client.mirror().find(item);
  if (seen == nullptr) return false;
  const auto tints = player.client.catalog().tints_of(seen->type, seen->state);
  return !tints.empty() && tints.front()->color == Color{115, 56, 20};
}

// Pulls the trigger without pause, and gives the ticks between the shots.
std::vector<double> gaps_between_shots(LiveGame& game, Player& player, EntityId gun, int shots) {
  std::vector<double> gaps;
  double ready = 0;
  for (int shot = 0; shot < shots; ++shot) {
    const double loaded = player.sees(gun, "loaded");
    game.until([&] {
      if (player.sees(gun, "loaded") < loaded) return true;
      player.tap(Button::use);
      return false;
    });
    const double before = std::exchange(ready, player.sees(gun, "ready"));
    if (shot > 0) gaps.push_back(ready - before);
  }
  return gaps;
}

TEST(Players, AMagnumRustsOnTheGroundAndEveryoneSeesIt) {
  LiveGame game;
  Player& ada = game.join("ada", {10, 10});
  const Player& bob = game.join("bob", {10, 20});
  const EntityId magnum = game.spawn("magnum", {13, 10});
  const EntityId carried = game.give(bob, "magnum");

  ada.client.steer({.move = {1, 0}});
  game.until([&] { return ada.sees_in_hands(magnum, ada); });
  ada.tap(Button::use);
  game.until([&] { return ada.sees(magnum, "loaded") == 5 && bob.sees_in_hands(magnum, ada); });
  EXPECT_EQ(std::stod(game.get(magnum, "cooldown")), 0.5);
  EXPECT_FALSE(sees_brown(ada, magnum));

  ada.tap(Button::drop);
  game.until([&] { return ada.sees_on_ground(magnum) && bob.sees_on_ground(magnum); });
  game.until([&] { return sees_brown(ada, magnum) && sees_brown(bob, magnum); });
  EXPECT_EQ(std::stod(game.get(magnum, "ground_seconds")), 5);

  ada.tap(Button::interact);
  game.until([&] { return ada.sees_in_hands(magnum, ada) && bob.sees_in_hands(magnum, ada); });
  EXPECT_EQ(ada.sees(magnum, "loaded") + ada.sees(magnum, "spare"), 11);
  EXPECT_EQ(std::stod(game.get(magnum, "cooldown")), 1);
  EXPECT_THAT(gaps_between_shots(game, ada, magnum, 3), Each(Ge(30)));

  const Player& late = game.join("late", {15, 15});
  game.until([&] { return late.sees_in_hands(magnum, ada) && late.sees_in_hands(carried, bob); });
  EXPECT_TRUE(sees_brown(late, magnum));
  EXPECT_FALSE(sees_brown(late, carried));
}

TEST(Players, AnUnreachableServerIsNamedAsSuch) {
  // It holds the port, and never answers.
  const auto silent = EnetTransport::listen({.bind = "127.0.0.1", .port = 0}).value();
  std::list<Player> players;
  const Player& ada =
      players.emplace_back(to_string(silent->local_address()), Hello{.name = "ada"});
  play_until(players, [&] { return ada.ended(); });
  EXPECT_THAT(ada.client.farewell(), HasSubstr("no answer from the server"));
}

// Its first connection says no goodbye, and has not timed out: the server's log has no such line.
TEST(Players, ACrashedClientRejoinsAtOnceWithItsGearEvenOnAFullServer) {
  LiveGame game({.arguments = {"--max-players", "1"}});
  const KeyPair key = KeyPair::random();
  const auto join = [&](std::list<Player>& process) -> const Player& {
    const Player& player =
        process.emplace_back(game.server.address(), Hello{.name = "ada"}, protocol_version, key);
    play_until(process, [&] { return player.client.state() == Client::State::playing; });
    return player;
  };
  std::list<Player> crashed;
  const EntityId magnum = game.give(join(crashed), "magnum");

  std::list<Player> restarted;
  const Player& ada = join(restarted);
  play_until(restarted, [&] { return ada.sees_in_hands(magnum, ada); });
  EXPECT_EQ(ada.client.avatar(), crashed.front().client.avatar());
  EXPECT_EQ(game.server.value("count magnum"), "1");
  EXPECT_THAT(game.server.text(Process::Stream::errors), testing::Not(HasSubstr("dropped")));
}

// A client that sends whatever it is given.
class RawClient {
 public:
  explicit RawClient(LiveGame& game)
      : game_(game), wire_(EnetTransport::connect(game.server.address()).value()) {
    until([&] { return server_.has_value(); });
  }

  EntityId join() {
    send(Channel::control, encode(Hello{.name = "raw"}));
    until([&] { return avatar_ != EntityId::none; });
    return avatar_;
  }
  void send(Channel channel, std::string_view bytes) { transport_.send(*server_, channel, bytes); }
  // It does `meanwhile` again and again until then.
  std::string farewell(const std::function<void()>& meanwhile = [] {}) {
    until([&] {
      meanwhile();
      return disconnected_;
    });
    return farewell_;
  }

 private:
  void until(const std::function<bool()>& condition) {
    game_.until([&] {
      transport_.poll([this](const TransportEvent& event) { note(event); });
      return condition();
    });
  }
  void note(const TransportEvent& event) {
    server_ = event.peer;
    disconnected_ = event.kind == TransportEvent::Kind::disconnected;
    if (event.kind != TransportEvent::Kind::message || event.channel != Channel::control) return;
    const ServerControl message = decode_server_control(event.bytes).value();
    if (const auto* welcome = std::get_if<Welcome>(&message)) avatar_ = welcome->avatar;
    if (const auto* farewell = std::get_if<Farewell>(&message)) farewell_ = farewell->reason;
  }

  LiveGame& game_;
  std::unique_ptr<EnetTransport> wire_;
  SecureClient transport_{*wire_, {protocol_version, KeyPair::random()}};
  std::optional<PeerId> server_;
  EntityId avatar_{};
  std::string farewell_;
  bool disconnected_ = false;
};

// Each test ends by showing that a bystander still plays, and that no gun has been lost.
class Faults : public testing::Test {
 protected:
  void TearDown() override {
    bystander.tap(Button::use);
    game.until([&] { return bystander.sees(gun, "loaded") == 5; });
    EXPECT_THAT(game.server.ask("audit"), HasSubstr("\"ok\":true"));
    EXPECT_EQ(game.server.value("count magnum"), std::to_string(guns));
  }

  // What a player who carries a gun is told on sending this.
  std::string told_for(Channel channel, std::string_view bytes) {
    RawClient client(game);
    const EntityId own{
        std::stoull(game.server.value(fmt::format("give {} magnum", raw(client.join()))))};
    ++guns;
    client.send(channel, bytes);
    std::string farewell = client.farewell();
    EXPECT_EQ(game.get(own, "location"), "equipped");
    return farewell;
  }

  LiveGame game{{.arguments = {"--max-players", "2"}}};
  Player& bystander = game.join("bystander", {90, 10});
  EntityId gun = game.give(bystander, "magnum");
  int guns = 1;
};

TEST_F(Faults, Garbage) {
  EXPECT_THAT(told_for(Channel::state, "\xFF\xFF\xFF\xFF"), HasSubstr("damaged"));
  EXPECT_THAT(told_for(Channel::control, "\xFF\xFF\xFF\xFF"), HasSubstr("damaged"));
  RawClient stranger(game);
  stranger.send(Channel::control, "GET / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(stranger.farewell(), HasSubstr("damaged"));
}

TEST_F(Faults, ACutOffMessage) {
  std::string inputs = encode(Inputs{.inputs = {{.move = {1, 1}}}});
  inputs.pop_back();
  EXPECT_THAT(told_for(Channel::state, inputs), HasSubstr("cut off"));
}

TEST_F(Faults, AnOversizedMessage) {
  for (const Channel channel : {Channel::control, Channel::state}) {
    EXPECT_THAT(told_for(channel, std::string(max_message_bytes - seal_bytes, 'x')),
                HasSubstr("too large"));
  }
}

TEST_F(Faults, AValueOutOfRange) {
  EXPECT_THAT(told_for(Channel::state, encode(Inputs{.inputs = {{.held = {255}}}})),
              HasSubstr("button"));
  EXPECT_THAT(told_for(Channel::state, encode(Inputs{.inputs = {{.select = 60'000}}})),
              HasSubstr("slot"));
  EXPECT_THAT(told_for(Channel::state, encode(Inputs{.receipt = {.newest = 1'000'000}})),
              HasSubstr("never sent"));
}

TEST_F(Faults, AFlood) {
  RawClient client(game);
  client.join();
  const auto flood = [&] {
    for (int count = 0; count < 50; ++count) client.send(Channel::state, encode(Inputs{}));
  };
  EXPECT_THAT(client.farewell(flood), HasSubstr("too many messages"));
}

TEST_F(Faults, AClientThatTalksButStopsReading) {
  RawClient client(game);
  client.join();
  int turns = 0;
  const auto talk = [&] {
    if (turns++ % 20 == 0) client.send(Channel::state, encode(Inputs{}));
  };
  EXPECT_THAT(client.farewell(talk), HasSubstr("nothing was confirmed"));
}

TEST_F(Faults, AClientThatFreezes) {
  std::list<Player> frozen;
  const Player& ada = frozen.emplace_back(game.server.address(), Hello{.name = "ada"});
  play_until(frozen, [&] { return ada.client.state() == Client::State::playing; });
  game.until([&] { return game.server.value("players").find("\"ada\"") == std::string::npos; });
  // Silence and unconfirmed deltas have the same limit, so either may be the reason.
  EXPECT_THAT(game.server.read_line(Process::Stream::errors, "dropped ada"), HasSubstr("for 10 s"));
}

TEST_F(Faults, DatagramsThatAreNotEnets) {
  const int socket = ::socket(AF_INET, SOCK_DGRAM, 0);
  const sockaddr_in server{AF_INET, htons(game.server.port()), {htonl(INADDR_LOOPBACK)}, {}};
  ASSERT_EQ(connect(socket, reinterpret_cast<const sockaddr*>(&server), sizeof server), 0);
  Random random(1);
  for (std::size_t size = 0; size < 6000; size += 1 + size / 8) {
    std::string noise(size, '\0');
    for (char& byte : noise) byte = static_cast<char>(random.next());
    EXPECT_EQ(send(socket, noise.data(), noise.size(), 0), size);
  }
  close(socket);
  EXPECT_THAT(game.server.read_line(Process::Stream::errors, "datagrams"), HasSubstr("too large"));
}

TEST_F(Faults, AWrongVersion) {
  const Player& future = game.join({.name = "future"}, 99);
  EXPECT_THAT(future.client.farewell(), HasSubstr("version"));
  EXPECT_THAT(future.client.farewell(), HasSubstr("99"));
}

TEST_F(Faults, AFullServer) {
  Player& second = game.join("second", {20, 20});
  EXPECT_THAT(game.join({.name = "third"}).client.farewell(), HasSubstr("full"));
  second.client.leave();
  game.until([&] { return game.server.value("players").find("second") == std::string::npos; });
  EXPECT_FALSE(game.join({.name = "third"}).ended());
}

}  // namespace
}  // namespace patina
