// The order of a client's pending updates, and the reach of a mover's nudges, without a world.

#include <gmock/gmock.h>

#include "common/random.hpp"
#include "server/replication/movers.hpp"
#include "server/replication/pending_updates.hpp"

namespace patina {
namespace {

using testing::ElementsAre;

// The movers' test runs across the wrap.
constexpr Tick32 start{0xFFFF'FFF0};

class Pending : public testing::Test {
 protected:
  using Kind = PendingUpdate::Kind;

  void add(std::uint64_t id, std::int16_t x, Priority priority = Priority::item,
           Kind kind = Kind::change) {
    pending.add({.id = EntityId{id}, .spot = {x, 0}, .priority = priority, .kind = kind});
  }
  // Ends the tick, in which up to so many are sent.
  std::vector<std::uint64_t> send(std::size_t count, std::int16_t x = 0) {
    pending.finish_adding({x, 0}, false, spare);
    std::vector<std::uint64_t> ids;
    for (; ids.size() < count && pending.size() > 0; pending.pop())
      ids.push_back(raw(pending.next().id));
    pending.begin_tick();
    return ids;
  }

  void let_pile_up() {
    for (int tick = 0; tick <= PendingUpdates::max_listed_ticks; ++tick) send(0);
  }

  std::vector<PendingUpdate> spare;
  PendingUpdates pending;
};

TEST_F(Pending, ThePlayersOwnGoFirstThenCharactersAndThenTheNear) {
  for (const bool piles_up : {false, true}) {
    add(1, 30);
    add(2, 10);
    send(0);
    if (piles_up) let_pile_up();
    add(3, 20, Priority::character);
    add(4, 30, Priority::own);
    EXPECT_THAT(send(9), ElementsAre(4, 3, 2, 1));
  }
}

TEST_F(Pending, NearnessIsMeasuredFromWhereTheClientIsNow) {
  add(1, 30);
  add(2, 10);
  let_pile_up();
  EXPECT_THAT(send(9, 28), ElementsAre(1, 2));
}

TEST_F(Pending, NothingStarvesBehindAnEndlessStream) {
  add(1, 30);
  add(2, 0, Priority::own);
  std::vector<std::uint64_t> sent;
  for (std::uint64_t id = 100; id < 200; id += 2) {
    add(id, 0, Priority::own);
    add(id + 1, 0, Priority::own);
    sent.push_back(send(1).at(0));
  }
  EXPECT_THAT(sent, testing::IsSupersetOf({1U, 2U}));
}

TEST_F(Pending, ABacklogIsBoundedByItsEntitiesAndNotByTheirChanges) {
  for (std::int16_t tick = 0; tick < 1000; ++tick) {
    for (std::uint64_t id = 1; id <= 10; ++id) add(id, tick);
    send(0);
  }
  EXPECT_THAT(send(99), testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
}

TEST_F(Pending, ARemovalCancelsOnlyWhatTheClientCannotHold) {
  add(3, 0);
  let_pile_up();
  add(1, 0, Priority::item, Kind::first_sight);
  add(2, 0, Priority::item, Kind::removal);
  add(2, 0, Priority::item, Kind::first_sight);
  send(0);
  add(1, 0, Priority::item, Kind::removal);
  add(2, 0, Priority::item, Kind::removal);
  EXPECT_THAT(send(9), ElementsAre(2, 3));
}

TEST_F(Pending, APatchIsGoodOnlyInItsOwnTick) {
  for (const bool piles_up : {false, true}) {
    add(1, 30);
    if (piles_up) let_pile_up();
    pending.add({.id = EntityId{2}, .patch = {0, 5}});
    pending.finish_adding({}, false, spare);
    EXPECT_EQ(pending.next().patch.size, 5);
    pending.begin_tick();
    pending.finish_adding({}, false, spare);
    EXPECT_EQ(pending.next().id, EntityId{2});
    EXPECT_EQ(pending.next().patch.size, 0);
    pending.begin_tick();
    send(9);
  }
}

TEST(Movers, ANudgeIsRightFromEveryPoseThatCountsAsInReach) {
  Random random(1);
  Movers movers;
  std::vector<Pose> poses{{100'000, 100'000}};
  movers.begin_tick(start, 30);
  const MoverId mover = movers.add(EntityId{1}, poses.back());
  for (int tick = 1; tick < 5000; ++tick) {
    const int stride = 1 << (tick / 100 % 9);
    const auto step = [&] { return static_cast<int>(random.between(-0.5, 1) * stride); };
    Pose pose{poses.back().x + step(), poses.back().y - step(), poses.back().floor};
    if (random.chance(0.01)) pose.floor ^= 1U;
    poses.push_back(pose);
    movers.begin_tick(start + tick, 30);
    movers.move(mover, pose, {});

    const int since = movers[mover].in_reach_since - start;
    ASSERT_LE(since, tick);
    for (const Pose held : std::span(poses).subspan(static_cast<std::size_t>(since))) {
      ASSERT_EQ(nudged(nudged(held, roughly(nudge_to(held))), movers[mover].nudge), pose);
    }
  }
}

TEST(Movers, AWalkerStaysInReachForAThirdOfASecondLessATick) {
  Movers movers;
  movers.begin_tick(start, 30);
  const MoverId mover = movers.add(EntityId{1}, {});
  for (int tick = 1; tick < 100; ++tick) {
    movers.begin_tick(start + tick, 30);
    movers.move(mover, to_pose({{tick * 5.0 / 30, 0}}), {});
    EXPECT_GE(start + tick - movers[mover].in_reach_since, std::min(tick, 9));
  }
}

}  // namespace
}  // namespace patina
