#include "client/core/assets.hpp"

#include <gtest/gtest.h>

namespace patina {
namespace {

TEST(Assets, APieceThatIsTooLongDoesNotCountAsArrived) {
  Assets assets({});
  assets.follow({{"own/a.wav", AssetHash::of("RIFF"), 4}});
  ASSERT_TRUE(assets.next_fetch());
  EXPECT_FALSE(assets.receive({"RIFF and more"}));
  EXPECT_EQ(assets.bytes_missing(), 4U);
}

}  // namespace
}  // namespace patina
