// What is worked out ahead of a client's turn changes nothing that it is sent.

#include <gmock/gmock.h>

#include "server/game/space/space.hpp"
#include "server/replication/client_replicator.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// Two replicators of one walker, of which one is given a crossing.
class LookAhead : public testing::Test {
 protected:
  LookAhead() {
    for (int x = 1; x < 99; ++x) game_.spawn("magnum", {x + 0.5, 20});
    game_.step();
    EXPECT_TRUE(deltas_are_equal());
  }

  // False if there is nothing to work out.
  bool look_ahead_at(Vec2 at) {
    game_.teleport(walker_, at);
    game_.step();
    return early_.look_ahead(at, scratch_.diff, crossing);
  }

  bool deltas_are_equal() {
    publisher_.update();
    const bool are_equal = delta_of(early_, &crossing) == delta_of(usual_, nullptr);
    publisher_.absorb(std::array{&scratch_.overlay});
    return are_equal;
  }

  Crossing crossing;

 private:
  std::string delta_of(ClientReplicator& replicator, const Crossing* foreseen) {
    constexpr std::size_t ample_bytes = 10'000;
    scratch_.foreseen = foreseen;
    replicator.update(scratch_, whereabouts(game_.world(), walker_).at, ample_bytes);
    return std::string(replicator.write({}, ample_bytes));
  }

  Scenario game_;
  EntityId walker_ = game_.join("ada", {40.5, 10});
  Publisher publisher_{game_.world()};
  Scratch scratch_;
  ClientReplicator early_{publisher_, walker_, {}};
  ClientReplicator usual_{publisher_, walker_, {}};
};

TEST_F(LookAhead, FindsWhatTheTurnWouldForAStepOrAJump) {
  for (const double x : {41.5, 40.5, 90.5}) {
    ASSERT_TRUE(look_ahead_at({x, 10}));
    EXPECT_THAT(crossing.leaving, testing::Not(testing::IsEmpty()));
    EXPECT_TRUE(deltas_are_equal());
  }
}

TEST_F(LookAhead, HasNothingToDoWithinATile) {
  EXPECT_FALSE(look_ahead_at({40.75, 10}));
  EXPECT_TRUE(deltas_are_equal());
}

TEST_F(LookAhead, IsUsedInPlaceOfASearch) {
  ASSERT_TRUE(look_ahead_at({41.5, 10}));
  crossing.entering.clear();
  EXPECT_FALSE(deltas_are_equal());
}

TEST_F(LookAhead, IsIgnoredIfTheViewMovesOtherwise) {
  ASSERT_TRUE(look_ahead_at({41.5, 10}));
  crossing.entering.clear();
  crossing.after.from.x = 42;
  EXPECT_TRUE(deltas_are_equal());
}

}  // namespace
}  // namespace patina
