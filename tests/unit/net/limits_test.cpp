// What the transport does when it is full, or a peer is slow or sends too much.

#include "tests/unit/net/loopback.hpp"

namespace patina::loopback {
namespace {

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

  const ENetAddress address = server_address();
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
  const ENetAddress address = server_address();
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

}  // namespace
}  // namespace patina::loopback
