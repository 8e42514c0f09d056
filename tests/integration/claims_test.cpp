// Claims under random despawning, disabling, stealing and interruption.

#include "server/game/smart_objects/claims.hpp"

#include <map>

#include <gtest/gtest.h>

#include "server/game/npcs/mind.hpp"
#include "server/game/npcs/trees.hpp"
#include "server/game/use/wielding.hpp"
#include "server/game/walking/walking.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// Keeps its own books, from the events alone.
class Siege {
 public:
  explicit Siege(std::uint64_t seed)
      : game({.feature = [this](Setup& setup) { watch(setup.world); }, .seed = seed}),
        random_(seed) {
    game.value("player ada 20 20");
    game.value("player bob 30 25");
  }

  void meddle() {
    const World& world = game.world();
    const auto any = [&](const std::vector<EntityId>& ids) {
      return ids.empty() ? 0 : raw(ids[random_.below(ids.size())]);
    };
    const auto npc = any(world.all_with<Mind>());
    const auto object = any(world.all_with<OwnSlots>());
    const auto slot = any(world.all_with<SlotOf>());
    const auto walker = any(world.all_with<Walker>());
    const std::string place =
        fmt::format("{} {}", random_.between(15, 35), random_.between(15, 35));
    const std::array commands{
        "spawn guard " + place,
        "spawn guard " + place,
        "spawn turret " + place,
        "spawn turret " + place,
        "spawn medical_bed " + place,
        "spawn ammo_crate " + place,
        fmt::format("despawn {}", std::array{npc, object, slot}[random_.below(3)]),
        fmt::format("set {} disabled {}", random_.chance(0.5) ? object : slot, random_.chance(0.5)),
        fmt::format("set {} claimant {}", slot, walker),
        fmt::format("set {} claimant null", slot),
        fmt::format("set {} health {}", npc, random_.below(3)),
        fmt::format("set {} loaded 0", object),
        fmt::format("teleport {} {}", random_.chance(0.5) ? object : walker, place),
        fmt::format("teleport ada {} {}", place, random_.below(2)),
        fmt::format("input {} interact", walker),
        "teleport bob " + place};
    game.ask(commands[random_.below(commands.size())]);
  }

  void check() {
    const World& world = game.world();
    std::map<EntityId, EntityId> by_slots;
    std::map<EntityId, EntityId> by_claimants;
    for (const EntityId slot : world.all_with<Claim>()) by_slots[slot] = claimant_of(world, slot);
    for (const EntityId who : world.all_with<Claims>()) {
      for (const auto [slot] : claims_of(world, who))
        ASSERT_TRUE(by_claimants.emplace(slot, who).second);
    }
    ASSERT_EQ(by_slots, held_);
    ASSERT_EQ(by_claimants, held_);
    for (const EntityId who : world.all_with<Operating>())
      ASSERT_FALSE(claims_of(world, who).empty());
    const auto& names = world.resource<Trees>().names;
    for (const EntityId npc : world.all_with<Mind>()) {
      bool under_claim = false;
      for (const Mind::Step& step : world.get<Mind>(npc).branch) {
        under_claim = under_claim || (held_.contains(step.claim) && held_.at(step.claim) == npc);
        if (step.node >= names.size()) continue;
        const bool plugged =
            names[step.node] == "base:gunner" || names[step.node] == "base:patient";
        ASSERT_TRUE(under_claim || !plugged);
        plugged_ticks += plugged ? 1 : 0;
      }
    }
  }

  Scenario game;
  int releases = 0;
  int plugged_ticks = 0;

 private:
  void watch(World& world) {
    world.observe<ClaimEvent>([this](World&, const ClaimEvent& event) {
      if (event.claimed) {
        EXPECT_TRUE(held_.emplace(event.slot, event.claimant).second);
      } else {
        EXPECT_EQ(held_[event.slot], event.claimant);
        held_.erase(event.slot);
        ++releases;
      }
    });
  }

  std::map<EntityId, EntityId> held_;
  Random random_;
};

TEST(Claims, HaveOneClaimantAndNeverOutliveTheirBranch) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Siege siege(seed);
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
      siege.meddle();
      siege.check();
      for (int tick = 0; tick < 3; ++tick) {
        siege.game.step();
        siege.check();
      }
    }
    EXPECT_GT(siege.releases, 30);
    EXPECT_GT(siege.plugged_ticks, 300);
  }
}

}  // namespace
}  // namespace patina
