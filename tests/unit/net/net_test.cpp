// Addresses, and what the ENet transport delivers.

#include "tests/unit/net/loopback.hpp"

namespace patina::loopback {
namespace {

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

TEST_F(Net, ASendingThreadSendsEveryMessageInOrder) {
  listen({.sending_thread = true});
  Side client = join();
  std::vector<std::string> expected;
  // Each tick fills one of its rounds and begins another, and in all they go around its ring.
  for (int tick = 0; tick < 20; ++tick) {
    for (int count = 0; count < 130; ++count) {
      expected.push_back(std::to_string(expected.size()));
      server.transport->send(server.peers.back(), Channel::state, expected.back());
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
  const ENetAddress address = server_address();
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

}  // namespace
}  // namespace patina::loopback
