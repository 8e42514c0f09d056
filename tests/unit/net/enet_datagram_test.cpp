#include "common/net/enet_datagram.hpp"

#include <algorithm>
#include <string>

#include <gtest/gtest.h>

#include "common/random.hpp"

namespace patina {
namespace {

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
