// Which address a server answers from, and when it follows a client to a new one.

#include <gmock/gmock.h>

#include "common/net/enet_transport.hpp"
#include "common/net/path_validator.hpp"
#include "common/secure/secure_client.hpp"
#include "common/secure/secure_server.hpp"
#include "common/steady_now.hpp"
#include "tests/support/transport_log.hpp"
#include "tests/support/udp_relay.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// A sealed connection through a relay, to the second address of a server that is bound to all.
class UdpPaths : public testing::Test {
 protected:
  void connect(std::uint16_t version = 1) {
    client.emplace(*client_wire, SecureClient::Options{version, KeyPair::from_seed(2)});
    until([&] { return at_client.end || (at_client.connected() && at_server.connected()); });
  }

  // Both ends send a state message, as in a game.
  void step() {
    if (at_client.connected() && !at_client.end)
      client->send(at_client.peers.at(0), Channel::state, "input");
    client->poll(std::ref(at_client));
    relay.pump();
    server.set_time(steady_now());
    server.poll(std::ref(at_server));
    if (at_server.connected()) server.send(at_server.peers.at(0), Channel::state, "delta");
    server.flush();
    relay.pump();
    client_wire->wait(5ms);
  }
  void until(const std::function<bool()>& condition) {
    for (const Time end = steady_now() + 60s; !condition(); step()) ASSERT_LT(steady_now(), end);
  }
  void run_past_the_quiet_time() {
    for (const Time end = steady_now() + 2 * PathValidator::quiet_time; steady_now() < end;) step();
    for (int more = 0; more < 5; ++more) step();
  }
  [[nodiscard]] std::string known_at() const { return server.address(at_server.peers.at(0)); }

  void expect_both_channels_to_work() {
    at_client.messages.clear();
    server.send(at_server.peers.at(0), Channel::control, "down");
    client->send(at_client.peers.at(0), Channel::control, "up");
    at_server.messages.clear();
    until([&] {
      return std::ranges::count(at_client.messages, "down") == 1 &&
             std::ranges::count(at_client.messages, "delta") > 0 &&
             std::ranges::count(at_server.messages, "up") == 1;
    });
    EXPECT_FALSE(at_client.end || at_server.end);
  }

  std::unique_ptr<EnetTransport> server_wire =
      EnetTransport::listen({.port = 0, .peers = 2}).value();
  Address second = resolve("127.0.0.2", server_wire->local_address().port).value();
  SecureServer server{*server_wire, {1, KeyPair::from_seed(1)}};
  UdpRelay relay{second};
  std::unique_ptr<EnetTransport> client_wire = EnetTransport::connect(relay.entrance()).value();
  std::optional<SecureClient> client;
  TransportLog at_server;
  TransportLog at_client;
};

TEST_F(UdpPaths, EveryReplyLeavesFromTheAddressThatTheClientWroteTo) {
  connect();
  expect_both_channels_to_work();
  server.close(at_server.peers.at(0));
  until([&] { return at_client.end.has_value(); });
  EXPECT_THAT(relay.sources, ElementsAre(to_string(second)));
}

TEST_F(UdpPaths, ARefusalLeavesFromTheAddressThatTheClientWroteTo) {
  connect(7);
  EXPECT_THAT(at_client.reason, HasSubstr("version 7"));
  EXPECT_THAT(relay.sources, ElementsAre(to_string(second)));
}

TEST_F(UdpPaths, ClientsOfSeveralAddressesAreServedAtOnce) {
  connect();
  const auto other = EnetTransport::connect(resolve("127.0.0.3", second.port).value()).value();
  TransportLog heard;
  until([&] { return other->poll(std::ref(heard)), heard.connected(); });
  expect_both_channels_to_work();
}

TEST_F(UdpPaths, AConnectionFollowsItsClientToANewPortAndToANewAddress) {
  connect();
  for (const char* host : {"127.0.0.1", "127.0.0.9"}) {
    relay.rebind(host);
    server.send(at_server.peers.at(0), Channel::control, host);
    until([&] { return known_at() == to_string(relay.exit()); });
    until([&] { return std::ranges::count(at_client.messages, host) == 1; });
    expect_both_channels_to_work();
  }
  EXPECT_THAT(relay.sources, ElementsAre(to_string(second)));
}

TEST_F(UdpPaths, ReplayedAndAlteredDatagramsMoveNothingAndGetNoAnswer) {
  connect();
  std::vector<std::string> recorded;
  relay.before_forwarding = [&](std::string_view bytes) { recorded.emplace_back(bytes); };
  until([&] { return recorded.size() >= 10; });

  // The client falls silent, so nothing speaks for its address.
  LoopbackSocket stranger;
  relay.passes_up = false;
  relay.before_forwarding = [&](std::string_view bytes) {
    std::string altered(bytes);
    altered.back() ^= 1;
    stranger.send(second, altered);
    for (const std::string& old : recorded) stranger.send(second, old);
  };
  run_past_the_quiet_time();
  EXPECT_EQ(known_at(), to_string(relay.exit()));
  stranger.read([](const Datagram&) { ADD_FAILURE() << "the stranger was answered"; });
}

TEST_F(UdpPaths, CopiesThatOvertakeTheOriginalsMoveNothing) {
  connect();
  LoopbackSocket stranger;
  relay.before_forwarding = [&](std::string_view bytes) { stranger.send(second, bytes); };
  run_past_the_quiet_time();
  EXPECT_EQ(known_at(), to_string(relay.exit()));
  stranger.read([](const Datagram&) { ADD_FAILURE() << "the stranger was answered"; });
  expect_both_channels_to_work();
}

TEST_F(UdpPaths, AnAddressThatNeverAnswersGetsLessThanWasSentInItsName) {
  connect();
  LoopbackSocket bystander;
  std::size_t claimed = 0;
  relay.passes_up = false;
  relay.before_forwarding = [&](std::string_view bytes) {
    claimed += bytes.size();
    bystander.send(second, bytes);
  };
  std::size_t received = 0;
  const auto count = [&](const Datagram& datagram) { received += datagram.bytes.size(); };
  until([&] { return bystander.read(count), received > 0; });
  run_past_the_quiet_time();
  bystander.read(count);
  EXPECT_LT(received, claimed / 2);
  EXPECT_EQ(known_at(), to_string(relay.exit()));
}

TEST_F(UdpPaths, AnOutageChangesNothing) {
  connect();
  relay.passes_up = relay.passes_down = false;
  run_past_the_quiet_time();
  relay.passes_up = relay.passes_down = true;
  expect_both_channels_to_work();
}

TEST(PathValidation, EndsHalfASecondAfterAnIdleClientIsFirstHeard) {
  const UdpPath moved{{1, 1}};
  PathValidator validator;
  EXPECT_FALSE(validator.heard_on(moved, 0ms));
  EXPECT_FALSE(validator.confirm(moved)) << "it has not been challenged";
  EXPECT_FALSE(validator.heard_on(moved, 250ms));
  const auto token = validator.heard_on(moved, 500ms);
  ASSERT_TRUE(token);
  EXPECT_EQ(validator.heard_on(moved, 750ms), token) << "the first may only be late";
  EXPECT_FALSE(validator.confirm({{1, 2}}));
  EXPECT_TRUE(validator.confirm(moved));
}

TEST(PathValidation, StartsAgainWhenThePresentPathSpeaks) {
  const UdpPath moved{{1, 1}};
  PathValidator validator;
  validator.heard_on(moved, 0ms);
  ASSERT_TRUE(validator.heard_on(moved, 500ms));
  validator.heard_on_present_path();
  EXPECT_FALSE(validator.confirm(moved));
  EXPECT_FALSE(validator.heard_on(moved, 750ms));
}

}  // namespace
}  // namespace patina
