#include <algorithm>
#include <map>
#include <vector>

#include <enet/enet.h>
#include <gmock/gmock.h>

#include "common/net/enet_datagram.hpp"
#include "common/net/enet_host.hpp"
#include "common/net/enet_transport.hpp"
#include "common/random.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Kind = TransportEvent::Kind;
using Host = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;

// A transport, and all that it has reported.
struct Side {
  std::unique_ptr<EnetTransport> transport;
  std::vector<PeerId> peers{};
  std::vector<std::string> messages{};
  std::vector<std::string> unproven{};
  std::map<Kind, std::size_t> seen{};

  void poll() {
    transport->poll([this](const TransportEvent& event) {
      ++seen[event.kind];
      if (event.kind == Kind::connected) peers.push_back(event.peer);
      if (event.kind != Kind::message) return;
      (event.from_new_address ? unproven : messages).emplace_back(event.bytes);
    });
  }
  void send(Channel channel, std::string_view bytes) const {
    transport->send(peers.back(), channel, bytes);
    transport->flush();
  }
};

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error();
}

class Net : public testing::Test {
 protected:
  void listen(ListenOptions options = {}) {
    options.bind = "127.0.0.1";
    options.port = 0;
    server.transport = EnetTransport::listen(options).value();
  }
  [[nodiscard]] Side dial() const {
    return {EnetTransport::connect(server.transport->local_address()).value()};
  }
  Side join() {
    Side client = dial();
    const std::size_t before = server.peers.size();
    EXPECT_TRUE(until({&client}, [&] { return server.peers.size() > before; }));
    return client;
  }
  // Polls the server and these clients until the condition holds.
  bool until(const std::vector<Side*>& clients, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      for (Side* client : clients) client->poll();
      server.transport->wait(1ms);
      server.poll();
    }
    return true;
  }
  void send_raw(std::string bytes) const {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    const Address to = server.transport->local_address();
    const ENetAddress address{to.host, to.port};
    const ENetBuffer buffer{bytes.data(), bytes.size()};
    EXPECT_EQ(enet_socket_send(socket, &address, &buffer, 1), bytes.size());
    enet_socket_destroy(socket);
  }

  Side server;
};

TEST(Address, ReadsHostAndPort) {
  EXPECT_EQ(to_string(resolve_server("127.0.0.1:9").value()), "127.0.0.1:9");
  EXPECT_EQ(to_string(resolve_server("localhost").value()), "127.0.0.1:7777");
  EXPECT_EQ(to_string(resolve_server("0.0.0.0:65535").value()), "127.0.0.1:65535");
}

TEST(Address, NamesWhatIsWrong) {
  for (const std::string port : {"", "0", "65536", "-1", "77x", " 7"}) {
    EXPECT_THAT(error_of(resolve_server("localhost:" + port)), HasSubstr("bad port '" + port));
  }
  EXPECT_THAT(error_of(resolve_server(":7777")), HasSubstr("no host"));
  EXPECT_THAT(error_of(resolve_server("::1")), HasSubstr("IPv6 is not supported"));
  EXPECT_THAT(error_of(resolve_server("[::1]:7777")), HasSubstr("IPv6 is not supported"));
  // The resolver refuses an empty label by itself, without asking a name server.
  EXPECT_THAT(error_of(resolve_server("no..host")), HasSubstr("unknown host 'no..host'"));
}

TEST_F(Net, SaysWhyItCannotListen) {
  listen();
  const std::uint16_t taken = server.transport->local_address().port;
  EXPECT_THAT(error_of(EnetTransport::listen({.bind = "127.0.0.1", .port = taken})),
              HasSubstr(fmt::format("127.0.0.1:{}: the port is in use", taken)));
  EXPECT_THAT(error_of(EnetTransport::listen({.bind = "192.0.2.1", .port = 0})),
              HasSubstr("not on this machine"));
  EXPECT_THAT(error_of(EnetTransport::listen({.bind = "127.0.0.1:1"})),
              HasSubstr("without a port"));
  EXPECT_THAT(error_of(EnetTransport::listen({.bind = "127.0.0.1", .peers = 4001})),
              HasSubstr("1 to 4000"));
}

TEST_F(Net, CarriesBothChannelsBothWays) {
  listen();
  Side client = join();
  const std::size_t payload = server.transport->max_payload(server.peers[0]);
  EXPECT_EQ(payload, 1172);
  EXPECT_EQ(client.transport->address(client.peers[0]),
            to_string(server.transport->local_address()));

  const std::string full(payload, 'f');
  const std::string longest(max_message_bytes, 'l');
  client.send(Channel::control, "hello");
  client.send(Channel::state, full);
  server.send(Channel::state, full);
  server.send(Channel::control, longest);
  EXPECT_EQ(server.transport->queued_bytes(server.peers[0]), longest.size());
  ASSERT_TRUE(until({&client}, [&] {
    return server.messages.size() == 2 && server.transport->queued_bytes(server.peers[0]) == 0;
  }));
  EXPECT_THAT(server.messages, testing::UnorderedElementsAre("hello", full));
  EXPECT_THAT(client.messages, ElementsAre(full, longest));
}

TEST_F(Net, ASendingThreadSealsAndSendsEveryMessageInOrder) {
  listen({.sending_thread = true});
  Side client = join();
  const auto stamp = [](const Sealing& sealing, std::span<char> room) {
    room.front() = static_cast<char>(sealing.nonce);
  };
  std::vector<std::string> expected;
  // Each tick fills one of its rounds and begins another, and in all they go around its ring.
  for (int tick = 0; tick < 20; ++tick) {
    for (int count = 0; count < 130; ++count) {
      const std::string message = std::to_string(expected.size());
      const Sealing sealing{.apply = stamp, .nonce = expected.size()};
      server.transport->seal_and_send(server.peers.back(), Channel::state, message, sealing);
      stamp(sealing, Sealing::lay_out(message, expected.emplace_back()));
    }
    server.transport->flush();
    ASSERT_TRUE(until({&client}, [&] { return client.messages.size() == expected.size(); }));
  }
  EXPECT_EQ(client.messages, expected);
  EXPECT_EQ(server.transport->socket_errors(), 0);
}

TEST_F(Net, AStateMessageFromAnotherPortIsNotTakenForAPeers) {
  listen();
  Side client = join();
  for (const char session : {'\x00', '\x10', '\x20', '\x30'}) {
    send_raw(session + std::string("\0\7\1\0\0\0\1\0\1x", 10));
  }
  client.send(Channel::state, "own");
  ASSERT_TRUE(until({&client}, [&] { return !server.messages.empty(); }));
  EXPECT_THAT(server.messages, ElementsAre("own"));
  EXPECT_THAT(server.unproven, ElementsAre("x"));
  EXPECT_THAT(server.transport->address(server.peers[0]),
              testing::EndsWith(fmt::format(":{}", client.transport->local_address().port)));
}

TEST(EnetDatagram, OnlyOneStateMessageAndNothingElseBypassesEnet) {
  const std::string lone("\x20\5\7\1\0\0\0\1\0\2hi", 12);
  EXPECT_EQ(lone_state_message(lone), "hi");
  EXPECT_TRUE(tag_of(lone).peer_index == 5 && tag_of(lone).session == 2);
  const auto with = [&](std::size_t at, char byte) {
    return std::string(lone).replace(at, 1, 1, byte);
  };
  for (const std::string& datagram :
       {with(0, '\x80'), with(2, 6), with(3, 0), with(9, 1), lone + "x", lone.substr(0, 3)}) {
    EXPECT_EQ(lone_state_message(datagram), "");
  }
}

TEST(EnetVersion, MustBeTheOneThatWasCompiledIn) {
  EXPECT_TRUE(check_enet_version(enet_linked_version()));
  EXPECT_THAT(error_of(check_enet_version(ENET_VERSION_CREATE(1, 3, 99))),
              HasSubstr("has found 1.3.99"));
}

// All of ENet's numbers have 16 bits, and it sends one unreliable message in 65,536 reliably.
TEST_F(Net, SequenceNumbersWrapOnBothChannelsBothWays) {
  listen();
  Side client = join();
  for (const Channel channel : {Channel::state, Channel::control}) {
    for (int first = 0; first < 66'000; first += 100) {
      std::vector<std::string> expected;
      for (int number = first; number < first + 100; ++number) {
        expected.push_back(std::to_string(number));
        client.transport->send(client.peers[0], channel, expected.back());
        server.transport->send(server.peers[0], channel, expected.back());
        // Some travel alone and bypass ENet, and the others share datagrams.
        if (number % 100 < 10) client.transport->flush();
      }
      ASSERT_TRUE(until({&client}, [&] {
        return client.messages.size() >= 100 && server.messages.size() >= 100;
      })) << first;
      ASSERT_EQ(std::exchange(client.messages, {}), expected);
      ASSERT_EQ(std::exchange(server.messages, {}), expected);
    }
  }
}

TEST_F(Net, EachOfManyClientsGetsItsOwnMessagesAsSlotsChangeHands) {
  listen();
  std::vector<Side> clients(40);
  std::vector<PeerId> ids(clients.size());
  for (const std::size_t stride : {1U, 3U}) {
    for (std::size_t index = 0; index < clients.size(); index += stride) {
      clients[index] = join();
      ids[index] = server.peers.back();
    }
    for (std::size_t index = 0; index < clients.size(); ++index)
      server.transport->send(ids[index], Channel::control, std::to_string(index));
    server.transport->flush();
    for (std::size_t index = 0; index < clients.size(); ++index) {
      Side& client = clients[index];
      ASSERT_TRUE(until({&client}, [&] { return !client.messages.empty(); }));
      EXPECT_THAT(std::exchange(client.messages, {}), ElementsAre(std::to_string(index)));
    }
  }
}

TEST_F(Net, AClientMayGiveItsConnectionAnyNumber) {
  listen();
  const Host host(enet_host_create(nullptr, 8, 2, 0, 0), enet_host_destroy);
  const Address to = server.transport->local_address();
  const ENetAddress address{to.host, to.port};
  const Side first = join();
  for (int count = 0; count < 3; ++count) enet_host_connect(host.get(), &address, 2, 0);
  std::vector<std::string> received(3);
  const auto serve = [&] {
    for (ENetEvent event; enet_host_service(host.get(), &event, 0) > 0;) {
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      received.at(event.peer->incomingPeerID) += static_cast<char>(event.packet->data[0]);
      enet_packet_destroy(event.packet);
    }
  };
  ASSERT_TRUE(until({}, [&] { return serve(), server.peers.size() == 4; }));
  server.send(Channel::state, "s");
  server.send(Channel::control, "c");
  ASSERT_TRUE(until({}, [&] { return serve(), received[2].size() == 2; }));
  EXPECT_THAT(received, ElementsAre("", "", "sc"));
}

TEST_F(Net, OnePollReadsMoreThanOneOfEnetsPasses) {
  listen();
  Side client = join();
  send_raw("");
  send_raw(std::string(5000, 'x'));
  for (int i = 0; i < 300; ++i) client.send(Channel::state, "input");
  server.poll();
  EXPECT_EQ(server.messages.size(), 300);
  EXPECT_EQ(server.transport->socket_errors(), 1);
}

TEST_F(Net, ReportsAClientsLongMessageAndNeverDeliversIt) {
  listen();
  for (const Channel channel : {Channel::state, Channel::control}) {
    Side client = join();
    server.seen.clear();
    client.send(channel, std::string(client.transport->max_payload(client.peers[0]) + 1, 'x'));
    ASSERT_TRUE(until({&client}, [&] { return server.seen[Kind::oversized] > 0; }));
    server.send(Channel::control, "too long");
    server.transport->close(server.peers.back());
    ASSERT_TRUE(until({&client}, [&] { return client.seen[Kind::disconnected] == 1; }));
    EXPECT_THAT(client.messages, ElementsAre("too long"));
  }
  EXPECT_TRUE(server.messages.empty());
}

TEST_F(Net, ClosingDeliversTheLastWordsAndRetiresTheId) {
  listen();
  Side first = join();
  const PeerId old = server.peers[0];
  server.transport->send(old, Channel::control, "goodbye");
  server.transport->close(old);
  first.send(Channel::control, "unheard");
  ASSERT_TRUE(until({&first}, [&] { return first.seen[Kind::disconnected] == 1; }));
  EXPECT_THAT(first.messages, ElementsAre("goodbye"));

  Side second = join();
  EXPECT_NE(server.peers[1], old);
  server.transport->send(old, Channel::control, "for the first");
  server.transport->close(old);
  server.send(Channel::control, "for the second");
  ASSERT_TRUE(until({&second}, [&] { return !second.messages.empty(); }));
  EXPECT_THAT(second.messages, ElementsAre("for the second"));
  EXPECT_TRUE(server.messages.empty());
  EXPECT_EQ(server.seen[Kind::disconnected], 0);
}

TEST_F(Net, ADestroyedClientSaysThatItHasGone) {
  listen();
  join();
  server.poll();
  EXPECT_EQ(server.seen[Kind::disconnected], 1);
}

TEST_F(Net, AFullServerStillAnswers) {
  listen({.peers = 1});
  const Side first = join();
  const Side second = join();
  EXPECT_EQ(server.peers.size(), 2);
}

TEST_F(Net, TheLastPeersAreKeptForAddressesThatHaveHardlyAny) {
  listen({.peers = 100});
  std::vector<Side> greedy(200);
  for (Side& side : greedy) side = dial();
  const ENetAddress elsewhere{resolve("127.0.0.2", 0).value().host, 0};
  const Host other(enet_host_create(&elsewhere, 1, 2, 0, 0), enet_host_destroy);
  const auto poll_all = [&] {
    for (Side& side : greedy) side.poll();
    enet_host_service(other.get(), nullptr, 0);
  };
  ASSERT_TRUE(until({}, [&] { return poll_all(), server.peers.size() >= 116; }));

  const Address to = server.transport->local_address();
  const ENetAddress address{to.host, to.port};
  enet_host_connect(other.get(), &address, 2, 0);
  const auto is_from_elsewhere = [&](PeerId peer) {
    return server.transport->address(peer).starts_with("127.0.0.2:");
  };
  ASSERT_TRUE(until({}, [&] { return poll_all(), is_from_elsewhere(server.peers.back()); }));
  EXPECT_EQ(server.peers.size(), 117);
}

TEST_F(Net, AHalfOpenConnectionGivesUpItsAddressesOnlySlot) {
  listen({.max_per_address = 1, .handshake_timeout = 100ms});
  const Side silent = dial();
  silent.transport->flush();
  Side next = dial();
  next.poll();
  server.poll();
  next.poll();
  EXPECT_TRUE(next.peers.empty());
  // By itself ENet would hold the peer index for longer than `next` keeps trying.
  ASSERT_TRUE(until({&next}, [&] { return !next.seen.empty(); }));
  EXPECT_EQ(next.peers.size(), 1);
}

TEST_F(Net, APeerThatStopsReadingIsDisconnectedAtTheLimit) {
  listen();
  const Side client = join();
  const std::string block(max_message_bytes, 'x');
  for (std::size_t sent = 0; sent < EnetTransport::max_queued_bytes; sent += block.size()) {
    server.send(Channel::control, block);
  }
  server.poll();
  EXPECT_EQ(server.seen[Kind::disconnected], 0);
  server.send(Channel::control, "x");
  server.poll();
  EXPECT_EQ(server.seen[Kind::disconnected], 1);
}

TEST_F(Net, ShortMessagesThatAreNeverAcknowledgedHaveALimitToo) {
  listen();
  const Side client = join();
  for (std::size_t sent = 0; sent < EnetTransport::max_queued_messages; ++sent)
    server.send(Channel::control, "x");
  server.poll();
  EXPECT_EQ(server.seen[Kind::disconnected], 0);
  server.send(Channel::control, "x");
  server.poll();
  EXPECT_EQ(server.seen[Kind::disconnected], 1);
}

TEST_F(Net, AStepOfTheWallClockDropsNobody) {
  listen();
  Side client = join();
  server.send(Channel::control, "in flight");
  enet_time_set(enet_time_get() + 3'600'000);
  server.poll();
  EXPECT_EQ(server.seen[Kind::disconnected], 0);
  EXPECT_TRUE(until({&client}, [&] { return !client.messages.empty(); }));
}

TEST_F(Net, LowersAClientsMtuAndRefusesWhatExceedsIt) {
  listen();
  const Host host(enet_host_create(nullptr, 1, 2, 0, 0), enet_host_destroy);
  host->peers[0].mtu = ENET_PROTOCOL_MAXIMUM_MTU;
  const Address to = server.transport->local_address();
  const ENetAddress address{to.host, to.port};
  ENetPeer* peer = enet_host_connect(host.get(), &address, 2, 0);
  ASSERT_TRUE(until({}, [&] {
    ENetEvent event;
    enet_host_service(host.get(), &event, 0);
    return !server.peers.empty();
  }));
  EXPECT_EQ(server.transport->max_payload(server.peers[0]), 1172);

  enet_peer_send(peer, 1, enet_packet_create(std::string(3000, 'x').data(), 3000, 0));
  enet_host_flush(host.get());
  EXPECT_TRUE(until({}, [&] { return server.seen[Kind::oversized] == 1; }));
}

TEST(Screening, NeverPassesMoreThanArrived) {
  Random random(1);
  std::size_t passed = 0;
  for (int round = 0; round < 100'000; ++round) {
    std::string datagram(random.next() % 64, '\0');
    std::ranges::generate(datagram, [&] { return static_cast<char>(random.next() % 16); });
    const std::size_t safe_bytes = screen_datagram(datagram).safe_bytes;
    ASSERT_LE(safe_bytes, datagram.size());
    passed += safe_bytes;
  }
  EXPECT_GT(passed, 0);
}

}  // namespace
}  // namespace patina
