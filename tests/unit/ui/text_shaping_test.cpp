#include "client/sdl/text_shaping.hpp"

#include <gtest/gtest.h>

namespace patina {
namespace {

TEST(Writing, RightToLeftIsTurnedRoundAndArabicIsJoined) {
  EXPECT_EQ(in_visual_order("Zoë: привет"), "Zoë: привет");
  EXPECT_EQ(in_visual_order("ada: \u05D0\u05D1 12"), "ada: 12 \u05D1\u05D0");
  EXPECT_EQ(in_visual_order("\u0633\u0644\u0627\u0645"), "\uFEE1\uFEFC\uFEB3");
  EXPECT_EQ(shaping_script("ada: \u0915\u093F"), "Deva");
  EXPECT_EQ(shaping_script("\u05D0\u05D1"), "Latn");
}

}  // namespace
}  // namespace patina
