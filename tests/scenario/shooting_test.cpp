// Projectiles, health, teams, death and respawning.

#include <gmock/gmock.h>

#include "server/game/hands/hands.hpp"
#include "tests/scenario/combat_fixture.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

constexpr const char* shooting_content = R"(
  [projectile.rubber]
  damage = 1
  bounce = 1
  [projectile.beach_ball]
  damage = 1
  size = 2
  [projectile.feather]
  damage = 1
  drag = 10
  [projectile.pinball]
  damage = 0.01
  size = 1
  bounce = 1
  range = 5
  [object.gate]
  body = { size = [4, 0.2] }
  [item.flipper]
  length = 0
  gun = { projectile = "pinball", magazine = 1, cooldown = 1 }
  [item.railgun]
  gun = { projectile = "sniper", speed = 2000, magazine = 99, cooldown = 0.01 }
  [item.bouncer]
  gun = { projectile = "rubber", speed = 60, magazine = 1, cooldown = 1 }
  [item.lobber]
  gun = { projectile = "beach_ball", magazine = 2, cooldown = 1 }
  [item.blowpipe]
  gun = { projectile = "feather", speed = 50, magazine = 9, cooldown = 1 }
  [item.fork]
  gun = { pattern = [-90, 45], magazine = 1, cooldown = 1 }
)";

class Shooting : public CombatFixture {
 protected:
  Shooting() : CombatFixture({.content = shooting_content}) {}

  void fire(double degrees = 0) {
    ada.aim(degrees);
    use(2s);
  }
};

TEST_F(Shooting, ARoundFliesAtItsGunsSpeedAndDoesItsTypesDamageToTheFirstBody) {
  game.give(ada, "magnum");
  const auto first = dummy({31, 10});
  const auto behind = dummy({32, 10});
  const auto beside = dummy({20, 10.5});
  ada.use();
  EXPECT_EQ(game.run_until([&] { return health(first) < 10; }), 5) << "19.5 m at 120 m/s";
  game.run(1s);
  EXPECT_EQ(health(first), 8);
  for (const EntityId spared : {behind, beside, EntityId{ada}}) EXPECT_EQ(health(spared), 10);
}

TEST_F(Shooting, HitsABodyNearerThanTheMuzzle) {
  game.give(ada, "sniper_rifle");
  const auto close = dummy({10.2, 10});
  fire();
  EXPECT_EQ(health(close), 3);
}

TEST_F(Shooting, ARoundEndsAtItsRangeOrWhenDragHasStoppedIt) {
  const auto magnum = game.give(ada, "magnum");
  const auto in_range = dummy({49, 10});
  const auto out_of_range = dummy({10, 51});
  fire();
  fire(90);
  EXPECT_EQ(health(in_range), 8);
  EXPECT_EQ(health(out_of_range), 10);

  game.despawn(magnum);
  game.give(ada, "blowpipe");
  const auto near = dummy({10, 4.5});
  const auto far = dummy({3, 10});
  fire(270);
  fire(180);
  EXPECT_EQ(health(near), 9);
  EXPECT_EQ(health(far), 10) << "50 m/s with a drag of 10 is 5 m";
}

TEST_F(Shooting, AProjectileHasASizeAndMayBounce) {
  const auto lobber = game.give(ada, "lobber");
  const auto aside = dummy({20, 11.3});
  fire();
  EXPECT_EQ(health(aside), 9);

  game.despawn(lobber);
  game.give(ada, "bouncer");
  game.teleport(ada, {45, 45});
  const auto round_the_corner = dummy({45, 55});
  fire(45);
  EXPECT_EQ(health(round_the_corner), 9);
}

TEST_F(Shooting, ARoundThatBouncesBackPassesItsShooter) {
  game.give(ada, "bouncer");
  game.teleport(ada, {45, 50});
  const auto behind = dummy({20, 50});
  fire();
  EXPECT_EQ(health(ada), 10);
  EXPECT_EQ(health(behind), 9);
}

TEST_F(Shooting, OneRoundMakesEveryProjectileOfThePattern) {
  const auto shotgun = game.give(ada, "shotgun");
  const auto close = dummy({12.5, 10});
  fire();
  EXPECT_EQ(health(close), 3);
  EXPECT_EQ(game.number(shotgun, "loaded"), 3);

  game.despawn(shotgun);
  game.give(ada, "fork");
  const std::vector hit{dummy({10.8, 5}), dummy({15.8, 15})};
  fire();
  for (const auto target : hit) EXPECT_EQ(health(target), 8);
}

TEST_F(Shooting, NothingPassesAWallAtAnySpeedEvenPressedAgainstIt) {
  game.give(ada, "railgun");
  std::vector<EntityId> sheltered;
  sheltered.reserve(25);
  for (int place = 0; place < 25; ++place) sheltered.push_back(dummy({51.35, 44 + place * 0.5}));
  for (const double x : {30.0, 49.0, 49.65, 50.0}) {
    game.teleport(ada, {x, 50});
    for (int degrees = -80; degrees <= 80; degrees += 8) {
      ada.aim(x == 30 ? degrees / 5.0 : degrees);
      ada.use();
      game.step();
    }
  }
  game.run(1s);
  for (const auto target : sheltered) EXPECT_EQ(health(target), 10);
}

TEST_F(Shooting, AWideProjectileReachesThroughNoWallOrObstacle) {
  game.give(ada, "lobber");
  game.teleport(ada, {45, 50});
  const auto behind_wall = dummy({51.35, 50});
  fire();
  game.spawn("gate", {20, 20});
  game.teleport(ada, {20.8, 19.55});
  const auto behind_gate = dummy({23.2, 21.95});
  fire(45);
  EXPECT_EQ(health(behind_wall), 10);
  EXPECT_EQ(health(behind_gate), 10);
}

TEST_F(Shooting, AWedgedProjectileComesToAnEnd) {
  game.give(ada, "flipper");
  const auto chair = game.spawn("chair", {10.7, 10});
  game.spawn("chair", {9.3, 10});
  fire();
  const double left = health(chair);
  game.run(2s);
  EXPECT_LT(left, 4);
  EXPECT_EQ(health(chair), left);
}

TEST_F(Shooting, AWallBehindSomeoneDoesNotShieldThem) {
  game.give(ada, "sniper_rifle");
  for (const double x : {48.0, 48.4, 48.7, 49.2}) {
    game.teleport(ada, {x, 50});
    const auto cornered = dummy({49.65, 50});
    fire();
    EXPECT_EQ(health(cornered), 3) << x;
    game.despawn(cornered);
  }
}

TEST_F(Shooting, NothingHitsAcrossFloors) {
  game.give(ada, "magnum");
  const auto above = dummy({12, 10}, 1);
  const auto level = dummy({14, 10});
  fire();
  EXPECT_EQ(health(above), 10);
  EXPECT_EQ(health(level), 8);
}

TEST_F(Shooting, HandsTurnLeftAtAWallAndTheShotStillGoesWhereItWasAimed) {
  const auto rifle = game.give(ada, "sniper_rifle");
  EXPECT_EQ(pose_of_hands(game.world(), rifle).turn_degrees, 0);
  game.teleport(ada, {49.65, 50});
  const HandPose pose = pose_of_hands(game.world(), rifle);
  EXPECT_GT(pose.tip.y, 51.5);
  EXPECT_LT(pose.tip.x, 50);

  game.teleport(ada, {10, 10});
  const auto table = game.spawn("table", {11.3, 10});
  EXPECT_GT(pose_of_hands(game.world(), rifle).turn_degrees, 45);
  fire();
  EXPECT_EQ(health(table), 2);
}

TEST_F(Shooting, TeammatesStopARoundAndTakeNoHarm) {
  game.give(ada, "magnum");
  const auto mate = dummy({14, 10});
  const auto foe = dummy({16, 10});
  game.value("set ada team red");
  game.value(fmt::format("set {} team red", raw(mate)));
  game.value(fmt::format("set {} team blue", raw(foe)));
  fire();
  EXPECT_EQ(health(mate), 10);
  EXPECT_EQ(health(foe), 10);
  game.despawn(mate);
  fire();
  EXPECT_EQ(health(foe), 8);
}

TEST_F(Shooting, DeathDropsEverythingWithItsStateAndThePlayerRespawns) {
  game.give(ada, "sniper_rifle");
  auto& bob = game.join("bob", {20, 10});
  const auto magnum = game.give(bob, "magnum");
  const auto banana = game.give(bob, "banana");
  game.set(magnum, "loaded", 3);
  game.set(banana, "durability", 40);
  game.set(bob, "pouch.9mm", 77);
  game.set(bob, "health", 5);
  ada.use();
  game.run_until([&] { return health(bob) == 0; });

  EXPECT_EQ(game.location(magnum), "ground");
  EXPECT_EQ(game.number(magnum, "ammo"), 9);
  EXPECT_EQ(game.number(banana, "durability"), 40);
  EXPECT_EQ(game.number(bob, "pouch.9mm"), 0);
  EXPECT_EQ(game.count("ammo_9mm"), 1);
  EXPECT_EQ(game.number(ada, "kills"), 1);
  EXPECT_EQ(game.number(bob, "killer"), raw(EntityId{ada}));

  EXPECT_EQ(game.run_until([&] { return health(bob) == 10; }), 89);
  EXPECT_GT(game.number(bob, "y"), 90) << "at one of the map's starts";
  game.teleport(bob, {20.3, 10});
  game.step();
  ASSERT_EQ(bob.items_of(bob).size(), 3);
  EXPECT_EQ(bob.number(bob.items_of(bob).back(), "rounds"), 77);
}

TEST_F(Shooting, TheDeadNeitherActNorTakeNorStopARound) {
  game.give(ada, "magnum");
  auto& bob = game.join("bob", {15, 10});
  const auto behind = dummy({20, 10});
  game.set(bob, "health", 0);
  const auto rifle = game.spawn("rifle", {15, 10});
  game.step();
  bob.walk({0, 1});
  bob.interact();
  fire();
  EXPECT_EQ(game.position(bob), (Vec2{15, 10}));
  EXPECT_EQ(bob.client.drawn(bob.view_of(bob)).at, (Vec2{15, 10}));
  EXPECT_EQ(game.location(rifle), "ground");
  EXPECT_EQ(health(behind), 8);
  EXPECT_THAT(game.error("give bob magnum"), HasSubstr("cannot take"));
  EXPECT_EQ(game.number(bob, "deaths"), 1);
}

// The health of one who walks along +x and is teleported, after a shot along y = 20 that is rewound
// as far as any is.
double health_after_teleport(Vec2 from, Vec2 to) {
  Scenario game;
  const auto shooter = game.spawn("player", {20, 20});
  game.give(shooter, "sniper_rifle");
  const auto runner = game.spawn("player", from);
  game.value(fmt::format("input {} move 1 0", raw(runner)));
  game.run(1s);
  game.teleport(runner, to);
  game.simulation().step({.inputs = {{shooter, {.pressed = {raw(Button::use)}, .seen_tick = 1}}}});
  game.run(1s);
  return game.number(runner, "health");
}

TEST(RewoundShot, MeetsOneWhoWasTeleportedWhereItLanded) {
  EXPECT_EQ(health_after_teleport({22, 70}, {25, 20}), 3);
  EXPECT_EQ(health_after_teleport({22, 21}, {27, 20}), 3);
}

TEST(RewoundShot, DoesNotReachThroughATeleportOfAnyLength) {
  EXPECT_EQ(health_after_teleport({22, 20}, {25, 70}), 10);
  EXPECT_EQ(health_after_teleport({22, 20}, {27, 21}), 10);
}

}  // namespace
}  // namespace patina
