// What a client is sent, and how little, on good and bad networks.

#include <gmock/gmock.h>

#include "server/ecs/entities.hpp"
#include "server/replication/publisher.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr Link bad_link{.loss = 0.3, .duplication = 0.3, .delay = 30ms, .jitter = 100ms};
constexpr Color brown{115, 56, 20};

double bytes_per_second(Scenario& game, const Actor& actor, Time time) {
  const auto before = actor.client.received_bytes();
  game.run(time);
  return static_cast<double>(actor.client.received_bytes() - before) / to_seconds(time);
}

// Each of these runs on a perfect link and on a bad one.
class Ghosts : public testing::TestWithParam<Link> {
 protected:
  void catch_up() {
    game.run(3s);
    EXPECT_TRUE(game.in_sync(ada));
  }

  Scenario game{{.link = GetParam()}};
  Actor& ada = game.join("ada", {10, 10});
};

INSTANTIATE_TEST_SUITE_P(Links, Ghosts, testing::Values(Link{}, bad_link),
                         [](const auto& link) { return link.param.loss > 0 ? "Bad" : "Perfect"; });

TEST_P(Ghosts, WhatAppearsFarAwayInTheTickInWhichAClientGetsThereIsSent) {
  catch_up();
  const EntityId magnum = game.spawn("magnum", {90, 90});
  game.teleport(ada, {85, 85});
  catch_up();
  EXPECT_TRUE(ada.sees(magnum));
}

TEST_P(Ghosts, AClientIsSentWhatIsWithin32MetresAndLittleMore) {
  game.teleport(ada, {60.9, 60.1});
  std::vector<std::pair<EntityId, EntityId>> items;
  for (int degrees = 0; degrees < 360; degrees += 7) {
    const Vec2 direction = Angle::from_degrees(degrees).direction();
    items.emplace_back(game.spawn("magnum", game.position(ada) + direction * 32),
                       game.spawn("magnum", game.position(ada) + direction * 35));
  }
  catch_up();
  for (const auto& [near, far] : items) {
    EXPECT_TRUE(ada.sees(near));
    EXPECT_FALSE(ada.sees(far));
  }
}

TEST_P(Ghosts, WhatChangesWhileIAmAwayIsRightWhenIWalkBack) {
  const auto taken = game.spawn("magnum", {5, 10});
  const auto rusting = game.spawn("magnum", {5, 12});
  game.value("player bob 5 20");
  game.run_until([&] { return ada.sees(taken) && ada.sees(rusting); });
  EXPECT_FALSE(ada.tint_of(rusting));
  game.teleport(ada, {45, 10});
  catch_up();
  EXPECT_FALSE(ada.sees(taken) || ada.sees(rusting));

  game.value("teleport bob 5 10");
  game.step();
  game.value("teleport bob 90 90");
  ada.walk({-1, 0});
  game.run(4s);
  ada.stop();
  catch_up();
  EXPECT_FALSE(ada.sees(taken));
  EXPECT_EQ(ada.tint_of(rusting), brown);
}

TEST_P(Ghosts, ACarrierEntersAndLeavesViewWithAllThatItCarries) {
  const EntityId bob{std::stoull(game.value("player bob 48 10"))};
  const std::vector items{game.give(bob, "magnum"), game.give(bob, "rifle")};
  for (const bool coming : {true, false, true}) {
    game.value(coming ? "input bob move -1 0" : "input bob move 1 0");
    game.run(2s);
    game.value("input bob move 0 0");
    catch_up();
    EXPECT_EQ(ada.sees(bob), coming);
    EXPECT_EQ(ada.items_of(bob), coming ? items : std::vector<EntityId>{});
  }
}

TEST_P(Ghosts, AFarWalkerIsShownRoughlyAndThenExactlyWhereItStops) {
  const EntityId bob{std::stoull(game.value("player bob 35.03 10"))};
  const auto shown = [&] { return std::get<Ground>(ada.view_of(bob).location).at; };
  const bool lossless = GetParam().loss == 0;
  game.value("input bob move 0 1");
  game.run(1s);
  for (int tick = 0; lossless && tick < 30; ++tick) {
    game.step();
    ASSERT_EQ(shown().x, 35);
    ASSERT_NEAR(shown().y, game.position(bob).y, 0.6) << "three ticks' walk, and a little";
  }
  game.value("input bob move 0 0");
  game.run(lossless ? 200ms : 3000ms);
  EXPECT_LT(distance(shown(), game.position(bob)), 1.0 / Pose::steps_per_metre);
}

TEST_P(Ghosts, MoreRestingItemsChangeThanOneTickPublishesAndNoChangeIsLost) {
  std::vector<EntityId> items(2 * Publisher::max_resting_changes_per_tick + 50);
  for (EntityId& item : items) item = game.spawn("banana", {15, 10});
  catch_up();
  for (const EntityId item : items) game.condition(item, "rare");
  game.step();
  // These three are still waiting.
  game.despawn(items.rbegin()[0]);
  game.teleport(items.rbegin()[1], {16, 10});
  game.condition(items.rbegin()[2], "rare", false);
  catch_up();
  EXPECT_EQ(ada.number(items.rbegin()[1], "base:rare"), 1);
}

TEST_P(Ghosts, ALostRemovalStillRemoves) {
  const auto magnum = game.spawn("magnum", {15, 10});
  catch_up();
  ada.connection.down.loss = 1;
  game.despawn(magnum);
  game.run(3s);
  EXPECT_TRUE(ada.sees(magnum));
  ada.connection.down = GetParam();
  catch_up();
  EXPECT_FALSE(ada.sees(magnum));
}

TEST_P(Ghosts, AChangeThatIsUndoneWhileReceiptsAreLostLeavesNoTrace) {
  const auto magnum = game.spawn("magnum", {15, 10});
  catch_up();
  ada.connection.up.loss = 1;
  game.condition(magnum, "rare");
  game.teleport(magnum, {16, 10});
  game.run(1s);
  game.condition(magnum, "rare", false);
  game.teleport(magnum, {15, 10});
  game.run(4s);
  ada.connection.up = GetParam();
  catch_up();
  EXPECT_EQ(ada.number(magnum, "base:rare"), 0);
}

TEST_P(Ghosts, AReusedPlaceInTheEntityTableShowsNothingOfItsLastTenant) {
  const auto old = game.spawn("magnum", {15, 10});
  game.condition(old, "rusty");
  catch_up();
  game.despawn(old);
  const auto fresh = game.spawn("rifle", {15, 10});
  ASSERT_EQ(index_of(fresh), index_of(old));
  catch_up();
  EXPECT_FALSE(ada.sees(old));
  EXPECT_FALSE(ada.tint_of(fresh));
}

TEST_P(Ghosts, WhatOnlyTheOwnerSeesGoesWithTheItem) {
  const auto magnum = game.give(ada, "magnum");
  ada.use();
  catch_up();
  EXPECT_GT(ada.number(magnum, "ready"), 0);
  ada.drop();
  catch_up();
  EXPECT_EQ(ada.number(magnum, "ready"), 0);
}

TEST_P(Ghosts, EachInputIsAppliedOnceAndEachShotIsShownOnce) {
  auto& bob = game.join("bob", {10, 20});
  const auto rifle = game.give(ada, "rifle");
  catch_up();
  for (int burst = 0; burst < 10; ++burst) {
    ada.use();
    game.run(2s);
  }
  catch_up();
  EXPECT_EQ(game.number(rifle, "loaded"), 0);
  EXPECT_EQ(ada.client.unacknowledged_inputs(), 0);
  EXPECT_EQ(ada.cues.size(), 30);
  EXPECT_EQ(bob.cues.size(), 30);
  EXPECT_EQ(bob.cues.at(0).source, ada);
}

TEST(Interest, AShotOutOfViewIsNotSent) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {90, 10});
  game.give(ada, "magnum");
  game.step();
  ada.use();
  game.run(1s);
  EXPECT_EQ(ada.cues.size(), 1);
  EXPECT_EQ(bob.cues.size(), 0);
}

TEST(Interest, TheMapArrivesAheadOfAPlayerAndNotAllAtOnce) {
  Scenario game({.content = "[map.plain]\nsize = [600, 100]", .map = "plain"});
  auto& ada = game.join("ada", {10, 10});
  ada.walk({1, 0});
  game.run(1s);
  EXPECT_EQ(ada.client.map().tile(150, 10, 0), Tile::none);
  for (int second = 0; second < 30; ++second) {
    game.run(1s);
    ASSERT_EQ(ada.client.map().tile(tile_of(game.number(ada, "x")) + 32, 10, 0), Tile::open);
  }
}

TEST(Budget, AClientAmongRestingItemsGetsAlmostNothing) {
  Scenario game({.audits = false});
  auto& ada = game.join("ada", {10, 5});
  for (int item = 0; item < 600; ++item) game.spawn("magnum", {item % 25 + 1., item % 24 + 8.});
  game.run(7s);
  EXPECT_EQ(ada.client.mirror().entities().size(), 601);
  EXPECT_LT(bytes_per_second(game, ada, 10s), 20 + 2 * seal_bytes);
}

TEST(Budget, AWalkerCostsThreeBytesATickAndLessFartherAway) {
  Scenario game;
  auto& ada = game.join("ada", {25, 25});
  for (int walker = 0; walker < 50; ++walker) {
    game.value(fmt::format("player w{} 10 {}", walker, 24 + walker * 0.02));
    game.value(fmt::format("input w{} move 1 0", walker));
  }
  const auto cost_at = [&](double metres) {
    game.teleport(ada, {std::stod(game.value("get w0 x")) + 5, 24 + metres});
    game.run(500ms);
    return bytes_per_second(game, ada, 1s) / 30 / 50;
  };
  constexpr double overhead = (seal_bytes + 10) / 50.0;
  EXPECT_NEAR(cost_at(5), 3.125 + overhead, 0.1);
  EXPECT_NEAR(cost_at(14), (3.125 + overhead) / 2, 0.1);
  EXPECT_NEAR(cost_at(25), (2.125 + overhead) / 3, 0.1);
}

TEST(Budget, AWalkerWhoPassesFromNearToFarIsSentInEveryThirdTickAtLeast) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const EntityId bob{std::stoull(game.value("player bob 22 10"))};
  const auto shown = [&] { return std::get<Ground>(ada.view_of(bob).location).at; };
  game.value("player cy 8 10");
  int turns = 0;
  // These meet the near ones' turns and the far ones' in every phase.
  for (int start = 0; start < 30; ++start) {
    game.value("input bob move 0 0");
    game.value(fmt::format("teleport bob {} 10", 22 + start * 0.07));
    game.step(10 + start % 7);
    game.value("input bob move 1 0");
    for (int unchanged = 0; game.position(bob).x < 30;) {
      const Vec2 before = shown();
      // Without other news, the far ones would keep their turn.
      game.value(fmt::format("input cy aim {}", ++turns * 5 % 360));
      game.step();
      unchanged = shown() == before ? unchanged + 1 : 0;
      ASSERT_LT(unchanged, 3) << "start " << start << ", at " << game.position(bob).x;
    }
  }
}

TEST(Budget, ARunOfChangesToOneValueGoesAsPatchesBeforeAnyIsConfirmed) {
  Scenario game({.link = {.delay = 200ms}});
  auto& ada = game.join("ada", {10, 10});
  const EntityId bob{std::stoull(game.value("player " + std::string(64, 'x') + " 12 10"))};
  game.run(3s);
  const auto before = ada.client.received_bytes();
  for (int health = 9; health > 0; --health) {
    game.set(bob, "health", health);
    game.step();
  }
  game.run(250ms);
  EXPECT_EQ(ada.number(bob, "health"), 1);
  EXPECT_LT(ada.client.received_bytes() - before, 9 * 64) << "each whole record has the name";
}

TEST(Budget, FiveThousandItemsOnOneSpotAllArriveWithinItAndTheNearestFirst) {
  Scenario game({.link = {.loss = 0.1, .delay = 30ms}, .audits = false});
  auto& ada = game.join("ada", {10, 10});
  game.run(1s);
  for (int item = 0; item < 5000; ++item) game.spawn("magnum", {30, 10});
  const auto near = game.spawn("magnum", {13, 10});
  EXPECT_LT(game.run_until([&] { return ada.sees(near); }), 10);
  const auto own = game.give(ada, "rifle");
  EXPECT_LT(game.run_until([&] { return ada.sees(own); }), 10);

  ada.connection.down.loss = 0;
  EXPECT_THAT(bytes_per_second(game, ada, 1s), testing::DoubleNear(32000, 1000));
  game.run(10s);
  EXPECT_TRUE(game.in_sync(ada));
  EXPECT_EQ(ada.client.mirror().entities().size(), 5003);
  EXPECT_LE(ada.connection.largest_delta, LossyNetwork::payload_bytes);
}

TEST(Budget, AMapThatTakesLongToArriveHoldsUpNoDelta) {
  std::string floor;
  for (int tile = 0; tile < 96 * 96; ++tile) {
    floor += tile == 0 ? '@' : ".#"[(tile + tile / 96) % 2];
    if (tile % 96 == 95) floor += '\n';
  }
  Scenario game({.content = fmt::format("[map.maze]\nplan = ['''{0}''', '''{0}''']", floor),
                 .map = "maze",
                 .server = {.client_bytes_per_second = 2000}});
  auto& ada = game.join("ada", {48.5, 47.5});
  for (int item = 0; item < 5; ++item) {
    const auto magnum = game.spawn("magnum", {52.5, 47.5});
    EXPECT_LT(game.run_until([&] { return ada.sees(magnum); }), 15);
    game.run(1s);
  }
  EXPECT_EQ(ada.client.map().tile(95, 95, 1), Tile::none);
  game.run(30s);
  EXPECT_EQ(ada.client.map().tile(95, 95, 1), Tile::wall);
}

TEST(Budget, TheLargestRecordFitsTheSmallestDatagram) {
  std::string content;
  for (int kind = 0; kind < 40; ++kind)
    content += fmt::format("[projectile.p{0}]\n[condition.c{0}]\n", kind);
  Scenario game({.content = content});
  auto& ada = game.join(std::string(64, 'x'), {10, 10});
  game.run(1s);
  for (int kind = 0; kind < 32; ++kind) {
    game.set(ada, fmt::format("pouch.p{}", kind), 1'000'000);
    game.condition(ada, fmt::format("c{}", kind));
  }
  EXPECT_THAT(game.error("set 1 pouch.p32 1"), testing::HasSubstr("32 kinds"));
  EXPECT_THAT(game.error("condition 1 c32 on"), testing::HasSubstr("32 conditions"));
  game.step();
  EXPECT_TRUE(game.in_sync(ada));
  EXPECT_LE(ada.connection.largest_delta, min_payload_bytes + seal_bytes);
}

TEST(Budget, AClientThatCanAffordADeltaOnlyNowAndThenIsStillSentWhatIsFar) {
  for (std::size_t budget = 2000; budget <= 2300; budget += 50) {
    Scenario game({.server = {.client_bytes_per_second = budget}, .audits = false});
    auto& ada = game.join("ada", {20, 20});
    const EntityId far{std::stoull(game.value("player far 45 15"))};
    for (int walker = 0; walker < 60; ++walker) game.value(fmt::format("player w{} 22 20", walker));
    game.run(3s);
    game.value("input far move 0 1");
    for (int tick = 0; tick < 90; ++tick) {
      for (int walker = 0; walker < 60; ++walker)
        game.value(fmt::format("input w{} aim {}", walker, tick * 3));
      game.step();
    }
    EXPECT_NEAR(std::get<Ground>(ada.view_of(far).location).at.y, game.number(far, "y"), 8)
        << budget;
  }
}

TEST(Budget, InACrowdThatExceedsItNothingStarves) {
  Scenario game({.server = {.client_bytes_per_second = 4000}, .audits = false});
  auto& ada = game.join("ada", {25, 25});
  std::vector<EntityId> crowd;
  crowd.reserve(200);
  for (int walker = 0; walker < 200; ++walker) {
    crowd.push_back(EntityId{std::stoull(
        game.value(fmt::format("player w{} {} {}", walker, 15 + walker % 20, 15 + walker / 10)))});
  }
  const auto pace = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      for (const auto walker : crowd) {
        game.value(fmt::format("input {} move {} 0.1", raw(walker), second % 2 == 0 ? 1 : -1));
      }
      game.run(1s);
    }
  };
  pace(6);
  const auto far = game.spawn("magnum", {55, 25});
  const auto before = ada.client.received_bytes();
  pace(6);
  EXPECT_LE(ada.client.received_bytes() - before, 4000 * 6 + 600);
  EXPECT_TRUE(ada.sees(far));
  for (const auto walker : crowd) {
    const Vec2 seen = std::get<Ground>(ada.view_of(walker).location).at;
    EXPECT_NEAR(seen.y, game.number(walker, "y"), 1.5) << "under three seconds stale";
  }
}

}  // namespace
}  // namespace patina
