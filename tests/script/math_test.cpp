// What a replay on another machine needs of arithmetic.

#include <cmath>

#include "tests/support/modded.hpp"

namespace patina {
namespace {

// glibc 2.36 on x86-64 is one bit off for each of these.
TEST(Math, ResultsAreTheNearestDoublesInLuaAndInCpp) {
  Modded game(R"(
    function all()
      for _, value in ipairs { math.sin(0.259), math.cos(0.473), math.tan(0.08), math.exp(2.467),
                               1.79 ^ 1.5, math.log(0.054, 10) } do note(("%a"):format(value)) end
    end)");
  game.value("call all");
  EXPECT_EQ(game.notes(),
            "0x1.0642c1d85096fp-2 0x1.c7c907eb6a1bdp-1 0x1.48617f0ce2c49p-4 0x1.792f5f1d61273p+3 "
            "0x1.328aaabfd37d8p+1 -0x1.4481d7b1c4103p+0");
  const double angle = std::stod("0.259");
  EXPECT_EQ(std::sin(angle), 0x1.0642c1d85096fp-2);
}

TEST(Math, EveryAngleOfTheGameIsAsNearAsALongDoubleCanTell) {
  for (std::uint16_t hundredths = 0; hundredths < Angle::full_turn; ++hundredths) {
    const double angle = Angle{hundredths}.radians();
    const long double exact = angle;
    for (const auto& [ours, finer] :
         {std::pair{std::sin(angle), std::sin(exact)}, {std::cos(angle), std::cos(exact)}}) {
      const double step = std::abs(std::nextafter(ours, 2 * ours) - ours);
      ASSERT_LE(std::abs(ours - finer), 0.501L * step) << hundredths;
    }
  }
}

TEST(Math, TheEndsOfTheirRangesAreAsInPlainLua) {
  Modded game(R"(
    function all()
      for _, value in ipairs { math.exp(1000), math.exp(-1000), math.log(0), 0 ^ 0, 2 ^ 10, math.sin(-0.0),
                               math.acos(2) ~= math.acos(2), math.log(8, 2) } do note(value) end
    end)");
  game.value("call all");
  EXPECT_EQ(game.notes(), "inf 0.0 -inf 1.0 1024.0 -0.0 true 3.0");
}

}  // namespace
}  // namespace patina
