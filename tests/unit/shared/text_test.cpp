#include "common/text.hpp"

#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace patina {
namespace {

TEST(Text, KnowsUtf8) {
  for (const char* good : {"", "Ada", "Zoë", "錆", "🔫", "\xF4\x8F\xBF\xBF"}) {
    EXPECT_TRUE(is_utf8(good)) << good;
  }
  // A stray tail, a cut character, two overlong forms, a surrogate, and one above U+10FFFF.
  for (const char* bad :
       {"\x80", "\xE9\x8C", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(is_utf8(bad)) << printable(bad);
  }
}

TEST(Text, SaysWhatIsWrongWithAName) {
  EXPECT_TRUE(check_name("Zoë {} %s"));
  EXPECT_TRUE(check_name(std::string(max_name_bytes, 'a')));
  EXPECT_EQ(check_name("  ").error(), "the name is empty");
  EXPECT_EQ(check_name(std::string(max_name_bytes + 1, 'a')).error(),
            "the name is over 64 bytes long");
  EXPECT_EQ(check_name("Zo\xEB").error(), "the name is not UTF-8 text");
  EXPECT_EQ(check_name("a\nb").error(), "the name holds a control character");
}

TEST(Text, IsCutBetweenCharacters) {
  EXPECT_EQ(truncated("a錆b", 3), "a");
  EXPECT_EQ(truncated("a錆b", 4), "a錆");
  EXPECT_EQ(truncated("a錆b", 5), "a錆b");
}

TEST(Text, CannotSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xFF錆\u2028\u009B"), "a?[2J???錆??");
}

TEST(Text, SuggestsOnlyANearWord) {
  const std::vector<std::string> known{"x", "magnum", "magazine", "rifle"};
  EXPECT_EQ(did_you_mean("Magnun", known), " (did you mean 'magnum'?)");
  EXPECT_EQ(did_you_mean("rilfe", known), " (did you mean 'rifle'?)");
  EXPECT_EQ(did_you_mean("banana", known), "");
  EXPECT_EQ(did_you_mean("q", known), "");
}

}  // namespace
}  // namespace patina
