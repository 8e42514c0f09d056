// Who bears the loss when the send buffer is full.

#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "common/net/batch_sender.hpp"
#include "tests/support/udp_relay.hpp"

namespace patina {
namespace {

using testing::ElementsAre;

// A socket with room for so many datagrams. A client's port is its peer index.
class Sending : public testing::Test {
 protected:
  SendResult take(std::span<const Datagram> datagrams) {
    std::size_t sent = 0;
    for (const auto& [path, bytes] : datagrams) {
      if (room == 0 || path.remote.port < held_back) return {sent, true};
      if (path.remote.port == unreachable) return {sent, false};
      --room;
      ++sent;
      received[path.remote.port].emplace_back(bytes);
    }
    return {sent, false};
  }
  void add(std::uint16_t peer_index, Channel channel, std::string_view bytes) {
    sender.add({peer_index, channel}, {{0, peer_index}}, {}, bytes);
  }
  void tick(std::size_t new_room) {
    room = new_room;
    sender.dispatch();
  }

  std::size_t room = 0;
  int held_back = 0;  // There is never room for the peer indexes below this.
  int unreachable = -1;
  std::map<int, std::vector<std::string>> received;
  BatchSender sender{[this](std::span<const Datagram> datagrams) { return take(datagrams); },
                     false};
};

TEST_F(Sending, EveryClientGetsAnEqualShareOfBothChannels) {
  constexpr std::uint16_t clients = 300;
  constexpr std::size_t ticks = 60;
  for (std::size_t count = 0; count < ticks; ++count) {
    for (const Channel channel : {Channel::state, Channel::control}) {
      for (std::uint16_t peer_index = 0; peer_index < clients; ++peer_index)
        add(peer_index, channel, channel == Channel::state ? "state" : "control");
    }
    tick(200);
  }
  for (int peer_index = 0; peer_index < clients; ++peer_index) {
    for (const char* kind : {"state", "control"})
      EXPECT_THAT(std::ranges::count(received[peer_index], kind), testing::AnyOf(19, 20, 21))
          << peer_index;
  }

  tick(1'000'000);
  std::size_t delivered = 0;
  for (const auto& [peer_index, datagrams] : received) delivered += datagrams.size();
  EXPECT_GT(sender.failures(), 0);
  EXPECT_EQ(delivered + sender.failures(), 2 * ticks * clients) << "every drop is counted";
}

TEST_F(Sending, ABurstIsOnlyDelayed) {
  for (const char* bytes : {"a", "b", "c"}) add(1, Channel::state, bytes);
  tick(1);
  tick(5);
  EXPECT_THAT(received[1], ElementsAre("a", "b", "c"));
  EXPECT_EQ(sender.failures(), 0);
}

TEST_F(Sending, TheNewestStateAndTheOldestControlAreKept) {
  for (int count = 0; count < 100; ++count) {
    add(1, Channel::state, std::to_string(count));
    add(2, Channel::control, std::to_string(count));
    tick(0);
  }
  tick(1000);
  EXPECT_THAT(received[1], ElementsAre("96", "97", "98", "99"));
  ASSERT_EQ(received[2].size(), FairQueue::max_control_datagrams);
  EXPECT_EQ(received[2].front(), "0");
}

TEST_F(Sending, ClientsThatCannotBeReachedHoldUpNobody) {
  held_back = 40;
  unreachable = 45;
  for (int count = 0; count < 3; ++count) {
    for (std::uint16_t peer_index = 0; peer_index < 50; ++peer_index)
      add(peer_index, Channel::state, "x");
    tick(1000);
  }
  EXPECT_EQ(received.size(), 9);
  EXPECT_EQ(received[49].size(), 3);
  EXPECT_EQ(sender.failures(), 3);
}

TEST(UdpSocket, AClosedPortCostsOtherClientsNothing) {
  const UdpSocket socket = UdpSocket::bind(resolve("127.0.0.1", 0).value(), 65536).value();
  LoopbackSocket living;
  const Address dead = LoopbackSocket().address();
  std::vector<Datagram> datagrams;
  for (int count = 0; count < 50; ++count) {
    datagrams.push_back({{dead}, "x"});
    datagrams.push_back({{living.address()}, "y"});
  }
  EXPECT_EQ(socket.send(datagrams).sent, datagrams.size());
  int received = 0;
  living.read([&](const Datagram&) { ++received; });
  EXPECT_EQ(received, 50);
}

}  // namespace
}  // namespace patina
