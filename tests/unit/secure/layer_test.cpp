// Both ends of the encrypted layer, and the server's limits on handshakes.

#include <list>

#include <gmock/gmock.h>

#include "common/secure/secure_client.hpp"
#include "common/secure/secure_server.hpp"
#include "tests/support/lossy_network.hpp"
#include "tests/support/tap.hpp"
#include "tests/support/transport_log.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Kind = TransportEvent::Kind;

constexpr TickRate rate;

struct Caller {
  Caller(Transport& line, SecureClient::Options options)
      : wire(line), tap(line), secure(tap, std::move(options)) {}

  Transport& wire;
  Tap tap;
  SecureClient secure;
  TransportLog heard;
};

class Layer : public testing::Test {
 protected:
  Caller& call(Trust trust = {}) {
    return callers.emplace_back(network.connect({}).first,
                                SecureClient::Options{1, player, keys(), std::move(trust)});
  }
  Caller& connected() {
    Caller& caller = call();
    step(2);
    return caller;
  }
  void step(Ticks ticks = 1) {
    for (; ticks > 0; --ticks) {
      now += rate.time(1);
      for (Caller& caller : callers) caller.secure.poll(std::ref(caller.heard));
      server.set_time(now);
      server.poll(std::ref(heard));
    }
  }

  LossyNetwork network{1};
  KeySource keys = seeded_keys(1);
  KeyPair player = keys();
  KeyPair host = keys();
  int answers = 0;
  SecureServer server{network.server(), {1, host, [this] { return ++answers, keys(); }, rate}};
  TransportLog heard;
  std::list<Caller> callers;
  Time now{};
};

TEST_F(Layer, EachEndLearnsTheOthersKeyAndMessagesPass) {
  PublicKey offered;
  Caller& ada = call([&](const PublicKey& key) { return offered = key, Result<>(); });
  step(2);
  ASSERT_EQ(heard.peers.size(), 1);
  EXPECT_EQ(offered, host.public_key);
  EXPECT_EQ(server.key_of(heard.peers[0]), player.public_key);
  const std::string largest(ada.secure.max_payload({}), 'x');
  ada.secure.send({}, Channel::state, largest);
  server.send(heard.peers[0], Channel::control, "down");
  step();
  EXPECT_THAT(heard.messages, ElementsAre(largest));
  EXPECT_THAT(ada.heard.messages, ElementsAre("down"));
}

TEST_F(Layer, AServerThatIsNotTrustedNeverGetsThePlayersKey) {
  const Caller& ada = call([](const PublicKey&) -> Result<> { return fail("a stranger"); });
  step(3);
  EXPECT_EQ(ada.heard.end, Kind::refused);
  EXPECT_EQ(ada.heard.reason, "a stranger");
  EXPECT_EQ(std::ranges::count(ada.tap.messages, true, &Tap::Message::sent), 1);
  EXPECT_EQ(server.pending(), 0);
}

TEST_F(Layer, ReplayedAlteredAndPaddedMessagesDoNothing) {
  Caller& ada = connected();
  ada.secure.send({}, Channel::control, "one");
  ada.secure.send({}, Channel::state, "two");
  for (const auto& [sent, channel, bytes] : ada.tap.messages) {
    ada.wire.send({}, channel, bytes);
    ada.wire.send({}, channel, bytes + "!");
    ada.wire.send({}, Channel::state, bytes + std::string(2000, '!'));
    network.server().send(heard.peers[0], channel, bytes);
  }
  ada.secure.send({}, Channel::control, "three");
  step();
  EXPECT_THAT(heard.messages, ElementsAre("one", "two", "three"));
  EXPECT_TRUE(ada.heard.messages.empty());
  EXPECT_FALSE(heard.end || ada.heard.end);
}

TEST_F(Layer, AnEmptyStateMessageGoesNoFurther) {
  connected().secure.send({}, Channel::state, "");
  step();
  EXPECT_TRUE(heard.messages.empty());
  EXPECT_FALSE(heard.end);
}

TEST_F(Layer, ADestroyedControlMessageEndsTheConnection) {
  Caller& ada = connected();
  ada.tap.swallows = true;
  ada.secure.send({}, Channel::control, "one");
  ada.tap.swallows = false;
  ada.secure.send({}, Channel::control, "two");
  step(2);
  EXPECT_TRUE(heard.messages.empty());
  EXPECT_EQ(heard.end, Kind::disconnected);
  EXPECT_EQ(ada.heard.end, Kind::disconnected);
}

TEST_F(Layer, ARecordedHandshakeDoesNotConnectAgain) {
  const Caller& ada = connected();
  Transport& copy = network.connect({}).first;
  for (const auto& [sent, channel, bytes] : ada.tap.messages) {
    if (sent) copy.send({}, channel, bytes);
    step();
  }
  EXPECT_EQ(heard.peers.size(), 1);
  EXPECT_EQ(heard.reason, "bad handshake: a message is damaged");
}

TEST_F(Layer, AFirstMessageThatIsWrongIsAnsweredInWords) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"GET / HTTP/1.1", "not its client"},
      {opening::prologue(258), "this client version 258: update the server"},
      {opening::prologue(1) + "short", "cut off"},
      {opening::prologue(1) + std::string(32, 0), "a key is not valid"},
      {std::string(2000, 'x'), "too large"}};
  for (const auto& [message, words] : cases) {
    Transport& stranger = network.connect({}).first;
    stranger.send({}, Channel::control, message);
    step();
    TransportLog told;
    stranger.poll(std::ref(told));
    EXPECT_THAT(told.messages, ElementsAre(HasSubstr(words)));
    EXPECT_EQ(told.end, Kind::disconnected);
  }
  EXPECT_EQ(server.pending(), 0);
}

TEST_F(Layer, FiveHundredAtOnceGetInWithinASecondAndNoTickDoesMoreThanItsShare) {
  for (int count = 0; count < 500; ++count) call();
  const auto multiplications = [&] { return 3L * answers + std::ssize(heard.peers); };
  for (int tick = 0; tick < rate.per_second; ++tick) {
    const auto before = multiplications();
    step();
    EXPECT_LE(multiplications() - before,
              SecureServer::multiplications_per_second / rate.per_second);
  }
  EXPECT_EQ(heard.peers.size(), 500);
}

TEST_F(Layer, SilentNewcomersAreBoundedAndTimeOut) {
  for (std::size_t count = 0; count < SecureServer::max_pending; ++count) network.connect({});
  const Caller& early = connected();
  EXPECT_EQ(early.heard.end, Kind::disconnected);
  EXPECT_THAT(early.heard.reason, HasSubstr("busy"));
  EXPECT_EQ(server.pending(), SecureServer::max_pending);
  now += SecureServer::handshake_timeout;
  step();
  EXPECT_EQ(server.pending(), 0);
  EXPECT_EQ(connected().heard.peers.size(), 1);
}

TEST_F(Layer, MessagesBehindAWaitingHandshakeAreBounded) {
  Caller& ada = call();
  step();
  ada.secure.poll(std::ref(ada.heard));
  for (std::size_t count = 0; count <= SecureServer::max_early_messages; ++count) {
    ada.secure.send({}, Channel::control, "early");
  }
  step();
  EXPECT_TRUE(heard.peers.empty());
  EXPECT_THAT(heard.reason, HasSubstr("too many messages"));
}

}  // namespace
}  // namespace patina
