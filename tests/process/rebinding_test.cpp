// A player whose port or address changes, against a real server.

#include <gmock/gmock.h>

#include "common/steady_now.hpp"
#include "tests/process/live_game.hpp"
#include "tests/support/udp_relay.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

// A Player never connects again, so whatever it sees is over its first connection.
class Rebinding : public testing::Test {
 protected:
  void until(const std::function<bool()>& condition) {
    play_until(players, [&] {
      relay.pump();
      return ada.ended() || condition();
    });
    ASSERT_EQ(ada.client.farewell(), "");
  }
  [[nodiscard]] bool playing() const { return ada.client.state() == Client::State::playing; }

  LiveGame game;
  UdpRelay relay{resolve_server(game.server.address()).value()};
  std::list<Player> players;
  Player& ada = players.emplace_back(to_string(relay.entrance()), Hello{.name = "ada"});
};

TEST_F(Rebinding, APlayerKeepsTheConnectionTheCharacterAndTheGear) {
  until([&] { return playing(); });
  for (const char* host : {"127.0.0.1", "127.0.0.9"}) {
    relay.rebind(host);
    const EntityId gun = game.give(ada, "magnum");
    until([&] { return ada.sees(gun, "loaded") == 6; });
    EXPECT_THAT(game.server.value("players"), HasSubstr(to_string(relay.exit())));
  }
  EXPECT_EQ(ada.client.mirror().carried_by(ada.client.avatar()).size(), 2);
}

TEST_F(Rebinding, ADownloadOfTheCatalogGoesOn) {
  until([&] { return ada.client.state() == Client::State::loading; });
  relay.rebind();
  until([&] { return playing(); });
}

}  // namespace
}  // namespace patina
