// Slots, claims and plugged behaviour, with the turret and the medical bed.

#include <gmock/gmock.h>

#include "server/game/smart_objects/claims.hpp"
#include "server/game/use/wielding.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A player in sight of a guard, and a turret behind that guard.
struct Post : Scenario {
  explicit Post(const std::string& content = "")
      : Scenario({.content = "[patch.'base:player'.health]\nmax = 1000\n" + content,
                  .feature =
                      [](patina::Setup& setup) {
                        setup.world.add_resource<std::vector<bool>>();
                        setup.world.observe<ClaimEvent>([](World& world, const ClaimEvent& event) {
                          world.write_resource<std::vector<bool>>().push_back(event.claimed);
                        });
                      }}),
        ada(join("ada", {10, 20})),
        turret(spawn("turret", {24, 20})),
        guard(spawn("guard", {20, 20})),
        slot(slots_of(world(), turret)[0].slot) {}

  void disable(EntityId id, bool on) { value(fmt::format("set {} disabled {}", raw(id), on)); }
  const std::vector<bool>& events() { return world().resource<std::vector<bool>>(); }

  Actor& ada;
  EntityId turret;
  EntityId guard;
  EntityId slot;
};

TEST(Slots, StandInTheWorldAndGoWithTheirObject) {
  Scenario game({.content = "[object.bench.smart]\nslots = [{ offers = 'seat', at = [1, 0] }, { "
                            "offers = 'seat' }]"});
  const auto bench = game.spawn("bench", {10, 10});
  const EntityId slot = slots_of(game.world(), bench)[0].slot;
  EXPECT_EQ(game.count("slot"), 2);
  EXPECT_EQ(game.position(slot), (Vec2{11, 10}));
  game.set(bench, "facing", 90);
  EXPECT_EQ(game.position(slot), (Vec2{10, 11}));
  game.despawn(bench);
  EXPECT_EQ(game.count("slot"), 0);
}

TEST(Turret, AGuardRunsToItAndFiresItsRounds) {
  Post game;
  game.run(4s);
  EXPECT_EQ(game.number(game.guard, "claims"), 1);
  EXPECT_EQ(game.number(game.turret, "claims"), 1);
  EXPECT_EQ(claimant_of(game.world(), game.slot), game.guard);
  EXPECT_THAT(game.events(), ElementsAre(true));
  EXPECT_NEAR(game.position(game.guard).x, 24, 0.6);
  EXPECT_LT(game.number(game.turret, "ammo"), 15);
  EXPECT_LT(game.number(game.ada, "health"), 1000);
  EXPECT_THAT(
      game.shown(game.guard),
      AllOf(HasSubstr("using: base:gunner"), HasSubstr("attack stand"),
            HasSubstr("gunner of base:turret"),
            HasSubstr(fmt::format("base:gunner_slots: base:slot {}, score 0.8", raw(game.slot)))));
}

TEST(Turret, TheNearestWithinTwentyMetresIsTaken) {
  Post game;
  game.teleport(game.turret, {40.1, 20});
  game.step(9);
  EXPECT_EQ(game.number(game.guard, "claims"), 0);
  const auto nearer = game.spawn("turret", {20, 30});
  game.spawn("turret", {20, 32});
  game.run(1s);
  EXPECT_EQ(game.number(nearer, "claims"), 1);
}

TEST(Turret, ItsGunnerResuppliesFromTheCrateNearestToIt) {
  Post game("[object.shell_crate]\nextends = 'ammo_crate'\ndispenser.projectile = 'gauge'");
  game.set(game.turret, "loaded", 0);
  const auto near_guard = game.spawn("ammo_crate", {18, 20});
  game.spawn("shell_crate", {26, 20});
  const auto near_turret = game.spawn("ammo_crate", {28, 22});
  game.run_until([&] { return game.number(game.turret, "loaded") > 0; });
  EXPECT_EQ(game.number(near_guard, "reserve"), 800);
  EXPECT_EQ(game.number(near_turret, "reserve"), 760);
  EXPECT_EQ(game.number(game.turret, "loaded") + game.number(game.guard, "pouch.9mm"), 40);
  EXPECT_THAT(game.events(), ElementsAre(true));
}

TEST(Turret, WithNoCrateWithinTenMetresAnEmptyOneIsGivenUp) {
  Post game;
  game.set(game.turret, "loaded", 0);
  game.spawn("ammo_crate", {34.1, 20});
  game.run(5s);
  EXPECT_THAT(game.events(), ElementsAre(true, false));
  EXPECT_THAT(game.shown(game.guard), HasSubstr("attack chase"));
}

TEST(Turret, AnUnreachableOneIsGivenUpAndFreed) {
  Post game;
  game.teleport(game.turret, {24, 20}, 1);
  game.run(5s);
  EXPECT_THAT(game.events(), ElementsAre(true, false));
  EXPECT_LT(game.position(game.guard).x, 15);
}

TEST(Turret, ItsGunnerFollowsAnEnemyBeyondItsOwnSight) {
  Post game;
  game.teleport(game.ada, {6, 20});
  game.run(12s);
  EXPECT_THAT(game.events(), ElementsAre(true, false));
  EXPECT_EQ(game.number(game.turret, "ammo"), 0);
}

TEST(Turret, OneWithAWallBeforeTheEnemyIsGivenUpForAFight) {
  Post game;
  game.teleport(game.ada, {44, 42});
  game.teleport(game.guard, {47, 42});
  game.teleport(game.turret, {53, 45});
  game.run(15s);
  EXPECT_THAT(game.events(), ElementsAre(true, false));
  EXPECT_LT(game.number(game.ada, "health"), 1000);
}

TEST(Turret, DoesNotHurtItsOwnSide) {
  Post game("[character.statue]\nextends = 'guard'\nbrain = false");
  const auto comrade = game.spawn("statue", {22.5, 20});
  game.run(5s);
  EXPECT_LT(game.number(game.turret, "ammo"), 20);
  EXPECT_EQ(game.number(comrade, "health"), 6);
}

TEST(Turret, APlayerMansItWithTheInteractKey) {
  Post game;
  game.despawn(game.guard);
  const auto own = game.give(game.ada, "magnum");
  const auto ogre = game.spawn("ogre", {24, 30});
  game.teleport(game.ada, {23.2, 20});
  game.ada.interact();
  game.ada.aim(90);
  game.step();
  EXPECT_EQ(game.number(game.ada, "claims"), 1);
  game.ada.use();
  game.step(6);
  EXPECT_EQ(game.number(game.turret, "ammo"), 19);
  EXPECT_EQ(game.number(game.turret, "facing"), 90);
  EXPECT_EQ(game.number(own, "ammo"), 12);
  EXPECT_EQ(game.number(ogre, "health"), 3);

  auto& bob = game.join("bob", {24.5, 20});
  bob.interact();
  game.step();
  EXPECT_EQ(game.number(bob, "claims"), 0);
  game.ada.interact();
  game.step();
  EXPECT_EQ(game.number(game.turret, "claims"), 0);
  bob.interact();
  game.step();
  EXPECT_EQ(game.number(bob, "claims"), 1);
  bob.walk({0, -1});
  game.step(6);
  EXPECT_EQ(game.number(bob, "claims"), 0);
}

TEST(Claims, InARaceTheLaterFallsThroughToItsNextOption) {
  Post game(R"(
    [patch."base:guard".brain]
    tree = "own"
    [tree.own]
    select = [{ sequence = [{ survey = "gunner_slots" }, { wait = 0.5 }, { select = [
      { when = { claim = "gunner_slots" }, name = "first", wait = 99 },
      { name = "second", wait = 99 },
    ] }] }]
  )");
  const auto rival = game.spawn("guard", {20, 21});
  game.run(2s);
  EXPECT_EQ(game.number(game.guard, "claims") + game.number(rival, "claims"), 1);
  EXPECT_THAT(game.shown(game.guard) + game.shown(rival),
              AllOf(HasSubstr("first"), HasSubstr("second")));
}

TEST(Claims, WithoutOneAnAnchoredQueryFindsNothingAndAClaimFails) {
  Post game(R"(
    [patch."base:guard".brain]
    tree = "own"
    [tree.own]
    select = [
      { when = { claim = "gunner_slots" }, wait = 99 },
      { sequence = [{ survey = "ammo_crates" }, { wait = 99 }] },
    ]
  )");
  game.spawn("ammo_crate", {21, 20});
  game.run(1s);
  EXPECT_THAT(game.shown(game.guard), HasSubstr("base:ammo_crates: nothing"));
  EXPECT_TRUE(game.events().empty());
}

TEST(Claims, EveryExitRestoresWhatTheSocketHeldBefore) {
  for (const char* ending : {"wait = 1", "sequence = [{ wait = 1 }, { move_to = 'care_slots' }]",
                             "wait = 99\nwhen = { health_below = 1 }"}) {
    Post game(fmt::format(R"(
      [tree.spare]
      socket = "using"
      [tree.brief]
      {}
      [patch."base:turret".smart]
      slots = [{{ offers = "gunner", plug = {{ socket = "idle", tree = "brief" }} }}]
      [patch.tree."base:guard"]
      select = [{{ sequence = [
        {{ survey = "gunner_slots" }},
        {{ select = [{{ when = {{ claim = "gunner_slots" }}, socket = "idle" }}, {{ wait = 0 }}] }},
        {{ socket = "idle", repeat = true }},
      ] }}]
      [patch."base:guard".brain.sockets]
      idle = "own:rest"
      [tree.rest]
      wait = 99
    )",
                          ending));
    game.set(game.guard, "health", 1);
    game.step(9);
    EXPECT_THAT(game.shown(game.guard), HasSubstr("idle: own:brief"));
    game.set(game.guard, "health", 6);
    game.run(2s);
    EXPECT_THAT(game.shown(game.guard), HasSubstr("idle: own:rest"));
    EXPECT_THAT(game.events(), ElementsAre(true, false));
  }
}

TEST(Claims, LosingTheSlotAbortsTheBranchAtOnce) {
  const std::vector<std::function<void(Post&)>> losses{
      [](Post& game) { game.disable(game.turret, true); },
      [](Post& game) { game.disable(game.slot, true); },
      [](Post& game) { game.despawn(game.turret); }, [](Post& game) { game.despawn(game.slot); },
      [](Post& game) { game.value(fmt::format("set {} claimant ada", raw(game.slot))); }};
  for (const auto& lose : losses) {
    Post game;
    game.run(2s);
    lose(game);
    EXPECT_THAT(game.shown(game.guard), Not(HasSubstr("using:")));
    game.run(2s);
    EXPECT_EQ(game.number(game.guard, "claims"), 0);
    EXPECT_EQ(game.text(game.guard, "operating"), "null");
    EXPECT_THAT(game.shown(game.guard), HasSubstr("attack chase"));
  }
}

TEST(Claims, ADisabledSlotIsNeitherFoundNorClaimedUntilEnabled) {
  Post game;
  game.disable(game.turret, true);
  game.run(1s);
  EXPECT_THAT(game.shown(game.guard), HasSubstr("base:gunner_slots: nothing"));
  EXPECT_THAT(game.error(fmt::format("set {} claimant ada", raw(game.slot))),
              HasSubstr("disabled"));
  game.disable(game.turret, false);
  game.run(1s);
  EXPECT_EQ(game.number(game.guard, "claims"), 1);
}

TEST(Claims, EndWithTheAgentOrItsEnemy) {
  const std::vector<std::function<void(Post&)>> ends{
      [](Post& game) { game.despawn(game.guard); },
      [](Post& game) { game.set(game.guard, "health", 0); },
      [](Post& game) {
        game.teleport(game.ada, {24, 30}, 1);
        game.run(9s);
      }};
  for (const auto& end : ends) {
    Post game;
    game.run(2s);
    end(game);
    EXPECT_EQ(game.number(game.turret, "claims"), 0);
    EXPECT_THAT(game.events(), ElementsAre(true, false));
  }
}

TEST(MedicalBed, HealsAWoundedGuardAndAPlayer) {
  Post game;
  game.teleport(game.ada, {10, 50});
  const auto bed = game.spawn("medical_bed", {25, 25});
  game.set(game.guard, "health", 2);
  game.run(3s);
  EXPECT_EQ(game.number(bed, "claims"), 1);
  game.run(6s);
  EXPECT_EQ(game.number(game.guard, "health"), 6);
  EXPECT_EQ(game.number(bed, "claims"), 0);

  game.teleport(bed, {10, 50.5});
  game.set(game.ada, "health", 5);
  game.ada.interact();
  game.run(3s);
  EXPECT_EQ(game.number(game.ada, "health"), 8);
}

TEST(Outpost, ItsGuardsRunToTheTurretsWhenRaidersShow) {
  Scenario game({.content = "[patch.'base:player'.health]\nmax = 1000", .map = "outpost"});
  auto& ada = game.connect({.name = "ada"});
  game.run(10s);
  EXPECT_TRUE(game.world().all_with<Claim>().empty());
  game.teleport(ada, {14.5, 12});
  game.value("player bob 31.5 12");
  game.run(4s);
  EXPECT_EQ(game.world().all_with<Operated>().size(), 2);
}

}  // namespace
}  // namespace patina
