// Laws that hold for any input. The seed is fixed; set RC_PARAMS, such as "max_success=100000", to
// search further with a fresh one.
#include <cstdlib>
#include <functional>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "common/random.hpp"
#include "common/space/movement.hpp"
#include "common/text.hpp"
#include "proto/wire/delta.hpp"
#include "tests/support/nudge_table.hpp"
#include "tests/support/packed.hpp"

namespace patina {
namespace {

void expect_always(const std::function<void()>& law) {
  setenv("RC_PARAMS", "seed=1 max_success=500", /*overwrite=*/0);
  EXPECT_TRUE(rc::check(law));
}

// From `low` to `high`, both included, however small RapidCheck's present size is.
int any_from(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

template <class T>
T any() {
  return *rc::gen::arbitrary<T>();
}

constexpr int room_side = 8;

TileMap any_room() {
  TileMap map({room_side, room_side, 1});
  Random random(static_cast<std::uint64_t>(any_from(0, 1 << 30)));
  for (int y = 0; y < room_side; ++y) {
    for (int x = 0; x < room_side; ++x) {
      map.set_tile(x, y, 0, random.chance(0.25) ? Tile::wall : Tile::open);
    }
  }
  return map;
}

// In eighths of a metre, so that edges and corners come up often.
Vec2 any_point() {
  return Vec2{1.0 * any_from(0, room_side * 8), 1.0 * any_from(0, room_side * 8)} * 0.125;
}

Bundle any_bundle(int depth = 1);

Value any_value(int depth) {
  switch (any_from(0, depth < 3 ? 5 : 4)) {
    case 0:
      return any<bool>();
    case 1:
      return any<std::int64_t>();
    case 2:
      return static_cast<double>(any<std::int64_t>()) / 7;
    case 3:
      return printable(any<std::string>());
    case 4:
      return EntityId{any<std::uint64_t>()};
    default:
      std::vector<Bundle> list(static_cast<std::size_t>(any_from(0, 3)));
      for (Bundle& child : list) child = any_bundle(depth + 1);
      return list;
  }
}

Bundle any_bundle(int depth) {
  Bundle bundle;
  for (int count = any_from(0, 5); count > 0; --count) {
    bundle.set(static_cast<Key>(any_from(1, 5) * 13107), any_value(depth));
  }
  return bundle;
}

std::string delta_with(const Bundle& changes) {
  DeltaWriter writer;
  writer.start({1, Tick{1}});
  writer.add_record(packed(Record{EntityId{1}, TypeId{}, Ground{}, changes}));
  NudgeTable({TrackNudge{1, {}}}).set_exact(writer);
  return std::string(writer.finish());
}

TEST(Always, AWholeNumberOfTicksSurvivesBeingSeconds) {
  expect_always([] {
    const TickRate rate{any_from(TickRate::min_per_second, TickRate::max_per_second)};
    const Ticks ticks = any_from(0, 100'000'000);
    RC_ASSERT(rate.ticks(rate.seconds(ticks)) == ticks);
  });
}

TEST(Always, PrintableTextIsUtf8HoweverItIsCut) {
  expect_always([] {
    const std::string shown = printable(any<std::string>() + "錆🔫" + any<std::string>());
    const auto limit = static_cast<std::size_t>(any_from(0, 100));
    RC_ASSERT(printable(shown) == shown);
    RC_ASSERT(is_utf8(truncated(shown, limit)));
    RC_ASSERT(truncated(shown, limit).size() <= limit);
  });
}

TEST(Always, ReachIsMutualAndPassesOnlyOpenPoints) {
  expect_always([] {
    const TileMap map = any_room();
    const Vec2 from = any_point();
    const Vec2 to = any_point();
    RC_PRE(from != to);
    const bool clear = map.clear_between(from, to, 0);
    RC_ASSERT(clear == map.clear_between(to, from, 0));
    for (int step = 0; clear && step <= 256; ++step) {
      RC_ASSERT(map.open_at(lerp(from, to, step / 256.0), 0));
    }
  });
}

TEST(Always, WalkingNeverEntersOrCrossesAWall) {
  expect_always([] {
    const TileMap map = any_room();
    Ground body{any_point()};
    RC_PRE(map.open_at(body.at, 0));
    // Slow enough that a tick is one straight step.
    const double radius = any_from(1, 40) * Gait::min_radius;
    const Gait gait{radius * any_from(1, 26), radius};
    for (int turn = 0; turn < 6; ++turn) {
      const Input input{.move = {1.0 * any_from(-2, 2), 1.0 * any_from(-2, 2)}};
      for (int tick = 0; tick < 15; ++tick) {
        const Ground next = walk({map}, body, input, gait, {});
        RC_ASSERT(map.open_at(next.at, 0));
        RC_ASSERT(map.clear_between(body.at, next.at, 0));
        body = next;
      }
    }
  });
}

TEST(Always, DifferencesTurnOneBundleIntoTheOther) {
  expect_always([] {
    Bundle from;
    Bundle to;
    from.apply(any_bundle());
    to.apply(any_bundle());
    RC_ASSERT((hash_of(from) == hash_of(to)) == (from == to));
    from.apply(differences(from, to));
    RC_ASSERT(differences(from, to).empty());
    RC_ASSERT(hash_of(from) == hash_of(to));
  });
}

TEST(Always, ABundleComesBackWhole) {
  expect_always([] {
    const Bundle sent = any_bundle();
    Delta delta;
    RC_ASSERT(decode(delta_with(sent), delta).has_value());
    RC_ASSERT(delta.records.at(0).changes == sent);
  });
}

TEST(Always, ADamagedDeltaIsRefusedOrHoldsOnlyWhatCouldBeSent) {
  expect_always([] {
    std::string bytes = delta_with(any_bundle());
    const auto place = static_cast<std::size_t>(any_from(0, static_cast<int>(bytes.size()) - 1));
    bytes[place] = static_cast<char>(any_from(0, 255));
    if (any<bool>()) bytes.resize(place + 1);
    Delta delta;
    if (!decode(bytes, delta)) return;
    for (const Record& record : delta.records) {
      Delta again;
      RC_ASSERT(decode(delta_with(record.changes), again).has_value());
      RC_ASSERT(again.records.at(0).changes == record.changes);
    }
  });
}

TEST(Always, NudgesComeBackOnTheirTracksWithinThePromisedBytes) {
  expect_always([] {
    std::vector<TrackNudge> sent;
    const int widest_gap = 1 << any_from(0, 12);
    for (int track = any_from(0, widest_gap); track < 65536 && sent.size() < 100;
         track += any_from(1, widest_gap)) {
      sent.push_back({static_cast<Track>(track),
                      {any<std::uint8_t>(), any<std::uint8_t>(), any<std::uint8_t>()}});
    }
    const bool rough = any<bool>();
    DeltaWriter writer;
    writer.start({1, Tick{1}});
    const std::size_t before = writer.size();
    rough ? NudgeTable(sent).set_rough(writer) : NudgeTable(sent).set_exact(writer);
    RC_ASSERT(DeltaWriter::nudges_fitting(writer.size() - before - 1, sent.back().track) <
              sent.size());
    Delta delta;
    RC_ASSERT(decode(writer.finish(), delta).has_value());
    RC_ASSERT(std::ranges::equal(sent, delta.nudges, [&](TrackNudge one, TrackNudge other) {
      return one.track == other.track &&
             nudged({}, rough ? roughly(one.nudge) : one.nudge) == nudged({}, other.nudge);
    }));
  });
}

TEST(Always, AMovedRecordIsTheRecordOfItsNewPlace) {
  expect_always([] {
    const auto any_pose = [] {
      return Pose{any_from(0, 500'000), any_from(0, 500'000),
                  static_cast<std::uint8_t>(any_from(0, 1)),
                  static_cast<std::uint8_t>(any_from(0, 1) * 200)};
    };
    Record record{EntityId{any<std::uint64_t>()}, TypeId{300}, to_ground(any_pose()), any_bundle()};
    std::string bytes = packed(record);
    const Pose pose = any_pose();
    move_record(bytes, pose);
    record.location = to_ground(pose);
    RC_ASSERT(bytes == packed(record));
  });
}

TEST(Always, AReceiptKnowsWhichDeltasInItsWindowWereApplied) {
  expect_always([] {
    Receipt receipt;
    std::set<Sequence> applied;
    for (int count = any_from(1, 40); count > 0; --count) {
      const int gap = any_from(1, any<bool>() ? 3 : 70);
      receipt.note_applied(receipt.newest + static_cast<Sequence>(gap));
      applied.insert(receipt.newest);
    }
    for (Sequence back = 0; back <= Receipt::window && back < receipt.newest; ++back) {
      RC_ASSERT(receipt.applied(receipt.newest - back) == applied.contains(receipt.newest - back));
    }
  });
}

TEST(Always, APoseIsWithinHalfAStepAndSurvivesAnotherTrip) {
  expect_always([] {
    const Ground ground{{any_from(0, 8'192'000) / 1000.0, any_from(0, 8'192'000) / 1000.0},
                        any_from(0, MapSize::max_floors - 1),
                        Angle::from_degrees(any_from(0, Angle::full_turn) / 100.0)};
    const Ground sent = to_ground(to_pose(ground));
    RC_ASSERT(std::abs(sent.at.x - ground.at.x) <= 0.5 / Pose::steps_per_metre);
    RC_ASSERT(std::abs(std::remainder(sent.facing.degrees() - ground.facing.degrees(), 360)) <
              0.72);
    RC_ASSERT(to_pose(sent) == to_pose(ground));
  });
}

TEST(Always, ANudgeLeadsToItsPoseFromAnyPoseInReach) {
  expect_always([] {
    const Pose to{any_from(0, 500'000), any_from(0, 500'000), 3,
                  static_cast<std::uint8_t>(any_from(0, 255))};
    const Pose from{to.x + any_from(-Nudge::reach, Nudge::reach),
                    to.y + any_from(-Nudge::reach, Nudge::reach), 3};
    RC_ASSERT(nudged(from, nudge_to(to)) == to);
    const Pose rough = nudged(from, roughly(nudge_to(from)));
    RC_ASSERT(nudged(rough, nudge_to(to)) == to);
    RC_ASSERT(nudged(rough, roughly(nudge_to(to))) == nudged(to, roughly(nudge_to(to))));
  });
}

}  // namespace
}  // namespace patina
