#include "client/view/hud/wording.hpp"

#include <gmock/gmock.h>

namespace patina {
namespace {

using testing::ElementsAre;

TEST(Wrapping, BreaksAtSpacesLineBreaksAndBetweenCharacters) {
  const TextWidth bytes = [](std::string_view words, float) {
    return static_cast<float>(words.size());
  };
  EXPECT_THAT(wrapped("one two three\n\nfour", 1, 7, bytes),
              ElementsAre("one two", "three", "", "four"));
  EXPECT_THAT(wrapped("日本語の文", 1, 7, bytes), ElementsAre("日本", "語の", "文"));
  EXPECT_THAT(wrapped("日a", 1, 0, bytes), ElementsAre("日", "a"));
}

}  // namespace
}  // namespace patina
