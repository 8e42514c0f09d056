// Errors name the characters that a person cannot see, or would take for others.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(HiddenCharacters, AreNamedInContent) {
  for (const auto& [content, error_text] : Cases{
           {"[map.x]\nplan = '@.\t.'", "a tab (U+0009) in row 1, column 3 is not in the legend"},
           {"[map.x]\nplan = '''\n@..\n.\u00A0.'''",
            "a no-break space (U+00A0) in row 2, column 2"},
           {"[map.x]\nplan = '@\u041C'", "(U+041C, cyrillic capital letter em) in row 1, column 2"},
           {"[map.x]\nplan = '@'\nlegend = { '\u00A0' = 'bat' }", "a no-break space (U+00A0)"},
           {"[item.x]\n'label\u200B' = 'x'", "a zero width space (U+200B)"},
           {"[item.'a\u00ADb']", "a soft hyphen (U+00AD)"},
           {"[item.x]\nlabel = 'a\tb'", "a tab (U+0009) in column 2"},
           {"[item.x]\nextends = 'm\u0430gnum'", "(U+0430, cyrillic small letter a) in column 2"},
           {"[item.x]\n\tlabel =\u00A0'x'", "a no-break space (U+00A0) in column 9"},
           {"[item.x]\nlabel = \u201Cx\u201D", "left double quotation mark) in column 9"}}) {
    EXPECT_THAT(content_errors(content),
                AllOf(HasSubstr(error_text), Not(HasSubstr("\u00A0")), Not(HasSubstr("'?'"))));
  }
  EXPECT_THAT(content_errors("", {{"main.lua", "\nlocal\u00A0x"}}),
              AllOf(HasSubstr("main.lua:2:"), HasSubstr("a no-break space (U+00A0) in column 6")));
  EXPECT_THAT(content_errors("", {{"main.lua", "local\xA0x"}}),
              HasSubstr("a byte that is not UTF-8 (0xA0) in column 6"));
}

TEST(HiddenCharacters, AreNamedInAConsoleLine) {
  Scenario game;
  for (const auto& [line, error_text] :
       Cases{{"spawn\u00A0magnum 1 1", "a no-break space (U+00A0) in column 6"},
             {"spawn\tmagnum 1\u00A01", "a no-break space (U+00A0) in column 15"},
             {"player \"é\tb\" 1 1", "a tab (U+0009) in column 10"},
             {"count magnum\u200B", "'magnum<U+200B>'"},
             {"spawn magnum \u22121 1", "(U+2212, minus sign) in column 14"},
             {"step \uFF11", "fullwidth digit one"}}) {
    EXPECT_THAT(game.error(line),
                AllOf(HasSubstr(error_text), Not(HasSubstr("\u00A0")), Not(HasSubstr("\t"))));
  }
}

TEST(HiddenCharacters, TabsBetweenWordsAndForeignWordsAreNoFault) {
  Scenario game;
  EXPECT_EQ(game.value("\tcount\tmagnum\r"), "0");
  EXPECT_EQ(game.error("get\tВася x\r"), "nothing is named 'Вася'");
  EXPECT_EQ(game.error("get José x"), "nothing is named 'José'");
}

}  // namespace
}  // namespace patina
