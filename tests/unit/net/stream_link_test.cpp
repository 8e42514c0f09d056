#include "common/net/stream_link.hpp"

#include <gtest/gtest.h>

namespace patina {
namespace {

using namespace std::chrono_literals;

class StreamLinks : public testing::Test {
 protected:
  // Gives whether it was sent.
  bool exchange(Channel channel, Time round_trip) {
    const auto frame = near.frame(channel, "four", now);
    if (!frame) return false;
    EXPECT_EQ(far.read(*frame, now).value()->bytes, "four");
    now += round_trip;
    EXPECT_FALSE(near.read(far.acknowledgement().value(), now).value());
    return true;
  }

  StreamLink near;
  StreamLink far;
  Time now{};
};

TEST_F(StreamLinks, CountsWrap) {
  for (int count = 0; count < 70'000; ++count) ASSERT_TRUE(exchange(Channel::control, 1ms));
  EXPECT_EQ(near.queued_bytes(), 0);
  EXPECT_FALSE(far.acknowledgement());
}

TEST_F(StreamLinks, BehindAStallStateIsDroppedAndControlWaits) {
  exchange(Channel::control, 300ms);
  const std::string first = near.frame(Channel::state, "", now).value();
  const std::string second = near.frame(Channel::state, "", now + 490ms).value();
  EXPECT_FALSE(near.frame(Channel::state, "", now + 510ms));
  EXPECT_TRUE(near.frame(Channel::control, "four", now + 510ms));
  EXPECT_EQ(near.queued_bytes(), 4);

  for (const std::string& frame : {first, second}) ASSERT_TRUE(far.read(frame, now));
  ASSERT_TRUE(near.read(far.acknowledgement().value(), now + 600ms));
  EXPECT_TRUE(near.frame(Channel::state, "", now + 600ms));
  EXPECT_FALSE(near.has_stalled(now + 15s));
  EXPECT_TRUE(near.has_stalled(now + 16s));
}

TEST_F(StreamLinks, ARouteThatStaysSlowerIsNoStall) {
  exchange(Channel::control, 10ms);
  for (int count = 0; count < 400; ++count) exchange(Channel::control, 400ms);
  near.frame(Channel::state, "", now);
  EXPECT_TRUE(near.frame(Channel::state, "", now + 400ms));
}

TEST_F(StreamLinks, ADamagedFrameIsAnError) {
  using namespace std::string_view_literals;
  for (const auto frame : {""sv, "\0\0"sv, "\3\0\0"sv, "\0\1\0"sv, "\2\xFF\xFF"sv})
    EXPECT_FALSE(near.read(frame, now));
}

}  // namespace
}  // namespace patina
