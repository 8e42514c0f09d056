// The mirror, and the smooth paths that others are drawn along.
#include "client/core/mirror.hpp"

#include <gtest/gtest.h>

#include "client/core/server_clock.hpp"
#include "proto/wire/digest.hpp"
#include "tests/support/bundle_of.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr Key loaded{1};
constexpr Key rusty{2};
constexpr TypeId player{0};
constexpr TypeId magnum{1};
constexpr EntityId ada{1};
constexpr EntityId gun{2};
constexpr EntityId other_gun{3};

Pose pose_at(double x) { return to_pose({{x, 0}}); }

class Mirroring : public testing::Test {
 protected:
  Result<> offer(Delta delta) {
    ++sequence_;
    delta.header = {sequence_, Tick{100} + sequence_};
    return mirror.apply(delta, catalog_);
  }
  void apply(Delta delta) { ASSERT_TRUE(offer(std::move(delta))); }
  void apply_record(const Record& record) { apply({.records = {record}}); }

  [[nodiscard]] double x_of(EntityId id) const {
    return std::get<Ground>(mirror.find(id)->location).at.x;
  }
  [[nodiscard]] std::vector<EntityId> carried() const {
    std::vector<EntityId> ids;
    for (const Mirrored* item : mirror.carried_by(ada)) ids.push_back(item->id);
    return ids;
  }

  Mirror mirror;

 private:
  Catalog catalog_{.types = {{}, {.initial = bundle_of(loaded, std::int64_t{6})}}};
  Sequence sequence_ = 0;
};

TEST_F(Mirroring, AnEntityStartsFromItsTypeAndTakesPatches) {
  apply_record({gun, magnum, Ground{{3, 0}}, bundle_of(rusty, true)});
  EXPECT_EQ(mirror.find(gun)->state.number(loaded), 6);
  apply_record({gun, {}, {}, bundle_of(loaded, std::int64_t{0})});
  EXPECT_EQ(mirror.find(gun)->state, bundle_of(rusty, true));
  EXPECT_EQ(mirror.digest(), digest_of(gun, magnum, Ground{{3, 0}}, bundle_of(rusty, true)));
}

TEST_F(Mirroring, AWholeRecordLeavesNothingOfTheOldState) {
  apply_record({gun, magnum, Ground{}, bundle_of(rusty, true)});
  apply_record({gun, magnum, Ground{}});
  EXPECT_EQ(mirror.find(gun)->state, bundle_of(loaded, std::int64_t{6}));
}

TEST_F(Mirroring, ARemovalMayComeTwice) {
  apply_record({gun, magnum, Stored{{ada, 0}}});
  apply({.removed = {gun}});
  apply({.removed = {gun}});
  EXPECT_EQ(mirror.find(gun), nullptr);
  EXPECT_TRUE(carried().empty());
}

TEST_F(Mirroring, AnItemIsInOnePlaceThroughEveryMove) {
  apply_record({gun, magnum, Stored{{ada, 2}}});
  apply_record({other_gun, magnum, Stored{{ada, 0}}});
  EXPECT_EQ(carried(), (std::vector{other_gun, gun}));
  EXPECT_EQ(mirror.equipped_by(ada), nullptr);
  apply_record({gun, {}, Equipped{{ada, 2}}});
  EXPECT_EQ(mirror.equipped_by(ada), mirror.find(gun));
  apply_record({gun, {}, Ground{{4, 0}}});
  EXPECT_EQ(carried(), std::vector{other_gun});
  EXPECT_EQ(x_of(gun), 4);
}

TEST_F(Mirroring, TheNewerClaimToASlotOrAHandWins) {
  apply_record({gun, magnum, Equipped{{ada, 0}}});
  apply_record({other_gun, magnum, Equipped{{ada, 0}}});
  EXPECT_EQ(carried(), std::vector{other_gun});
  apply_record({gun, {}, Equipped{{ada, 1}}});
  EXPECT_EQ(carried(), (std::vector{other_gun, gun}));
  EXPECT_EQ(mirror.equipped_by(ada), mirror.find(gun));
}

TEST_F(Mirroring, NudgesMoveTheEntityOnTheirTrack) {
  apply({.records = {{ada, player, Ground{}}, {gun, magnum, Ground{}}},
         .placements = {{7, ada, pose_at(10)}}});
  apply({.nudges = {{7, nudge_to(pose_at(11))}}});
  EXPECT_EQ(x_of(ada), 11);

  apply({.placements = {{7, gun, pose_at(20)}}});
  apply({.nudges = {{7, nudge_to(pose_at(19))}}});
  EXPECT_EQ(x_of(gun), 19);
  EXPECT_EQ(x_of(ada), 11);
}

TEST_F(Mirroring, MotionOfWhatIsGoneOrCarriedIsSkipped) {
  apply({.records = {{ada, player, Ground{}}, {gun, magnum, Ground{}}},
         .placements = {{0, ada, {}}, {1, gun, {}}}});
  apply({.removed = {ada},
         .records = {{gun, {}, Stored{{ada, 0}}}},
         .nudges = {{0, {1, 1, 1}}, {1, {1, 1, 1}}}});
  EXPECT_EQ(mirror.find(ada), nullptr);
  EXPECT_EQ(carried(), std::vector{gun});
  EXPECT_EQ(mirror.find(gun)->trail, nullptr);
}

TEST_F(Mirroring, ADeltaThatDoesNotFitIsRefused) {
  EXPECT_EQ(offer({.records = {{gun, TypeId{2}, Ground{}}}}).error(),
            "type 2 is not in the catalog");
  EXPECT_EQ(offer({.records = {{gun}}}).error(), "entity 2 is patched before it is known");
  EXPECT_EQ(offer({.nudges = {{3, {}}}}).error(), "track 3 was never placed");
  EXPECT_TRUE(mirror.entities().empty());
}

TEST(Trail, SlidesBetweenPosesAndNeverGuesses) {
  Trail trail(pose_at(0));
  for (int tick = 1; tick <= 20; ++tick) trail.add(Tick{100 + tick}, pose_at(tick));
  EXPECT_DOUBLE_EQ(trail.at(117.25).at.x, 17.25);
  EXPECT_EQ(trail.at(500).at.x, 20);
  EXPECT_EQ(trail.at(0).at.x, 13) << "the oldest that it keeps";
}

TEST(Trail, BridgesTwoLostDeltas) {
  Trail trail(pose_at(0));
  trail.add(Tick{100}, pose_at(1));
  trail.add(Tick{103}, pose_at(4));
  EXPECT_DOUBLE_EQ(trail.at(101).at.x, 2);
}

TEST(Trail, SetsOffWithoutAJumpAfterARest) {
  Trail trail(pose_at(0));
  trail.add(Tick{1000}, pose_at(3));
  EXPECT_EQ(trail.at(1000 - interpolation_delay_ticks).at.x, 0);
  EXPECT_DOUBLE_EQ(trail.at(999).at.x, 2);
}

TEST(Trail, KeepsTheLaterOfTwoPosesInOneTick) {
  Trail trail(pose_at(0));
  trail.add(Tick{100}, pose_at(1));
  trail.add(Tick{100}, pose_at(3));
  EXPECT_DOUBLE_EQ(trail.at(99).at.x, 2);
}

TEST(Trail, ATeleportIsNotASlide) {
  Trail trail(pose_at(0));
  trail.add(Tick{100}, pose_at(30));
  EXPECT_EQ(trail.at(99.9).at.x, 0);
  EXPECT_EQ(trail.at(100).at.x, 30);
}

TEST(ServerClock, RunsSmoothlyThroughJitterAndFollowsAJump) {
  const TickRate rate;
  ServerClock clock;
  clock.hear(Tick{1000}, 0s, rate);
  for (Ticks tick = 1; tick < 100; ++tick) {
    const Time now = rate.time(tick) + (tick % 2) * 30ms;
    const double before = clock.drawn_tick(now, rate);
    clock.hear(Tick{1000} + tick, now, rate);
    EXPECT_NEAR(clock.drawn_tick(now, rate), before, 0.05);
    EXPECT_LT(before, static_cast<double>(1000 + tick - 1));
  }
  clock.hear(Tick{1100}, 60s, rate);
  EXPECT_NEAR(clock.drawn_tick(60s, rate), 1100 - interpolation_delay_ticks, 1e-6);
}

}  // namespace
}  // namespace patina
