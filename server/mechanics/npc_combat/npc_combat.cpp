#include "server/mechanics/npc_combat/npc_combat.hpp"

#include <algorithm>

#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/npcs/perception.hpp"
#include "server/game/npcs/steering.hpp"
#include "server/game/npcs/words.hpp"
#include "server/game/senses/senses.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/wielding.hpp"
#include "server/mechanics/guns/guns.hpp"
#include "server/mechanics/melee/melee.hpp"

namespace patina {
namespace {

// Of a weapon's range, at which a chase ends.
constexpr double closing_share = 0.8;
constexpr double retry_seconds = 1.5;
// One who stands its ground gives that up after this long without a target.
constexpr double patience_seconds = 4;

// How far it can do harm with this now. 0 for what is no weapon, or has run dry.
double range_of(const Agent& agent, EntityId weapon) {
  if (rounds_for(agent.world, weapon, agent.id) == 0) return melee_reach(agent.world, weapon);
  return stat(agent.world, weapon, "range");
}

std::span<const EntityId> in_slots(const Agent& agent) {
  const auto* capacity = agent.world.part<Capacity>(agent.id);
  if (capacity == nullptr) return {};
  return items_in(agent.world, agent.id, capacity->compartments.front());
}

// Reaches for the item with the longest range, or else empties its hands.
void draw_weapon(Agent& agent) {
  const World& world = agent.world;
  if (!world.has<Hands>(agent.id) || world.has<Operating>(agent.id)) return;
  const EntityId held = equipped_by(world, agent.id);
  EntityId best = held;
  for (const EntityId item : in_slots(agent)) {
    if (item != best && range_of(agent, item) > range_of(agent, best)) best = item;
  }
  if (best != held) {
    agent.input.select = holding_of(world, best).slot;
  } else if (held != EntityId::none && range_of(agent, held) == 0) {
    for (Slot slot = 0; slot < static_cast<Slot>(world.part<Capacity>(agent.id)->slots); ++slot) {
      if (item_in_slot(world, agent.id, slot) == EntityId::none) agent.input.select = slot;
    }
    if (!agent.input.select) agent.input.pressed.add(Button::drop);
  }
}

void strike(Agent& agent, bool shoots) {
  World& world = agent.world;
  if (world.now() - agent.mind.enemy_noticed < agent.brain.reaction_ticks) return;
  if (agent.steering.waits(world.now())) return;
  const double error = shoots ? agent.brain.aim_error_degrees : 0;
  agent.input.aim = agent.input.aim.turned(world.random().between(-error, error));
  agent.input.pressed.add(Button::use);
  agent.steering.held = raw(Button::use);
}

Progress attack(Agent& agent, bool chases) {
  const World& world = agent.world;
  const EntityId enemy = agent.mind.enemy;
  if (enemy == EntityId::none) return Progress::failure;
  draw_weapon(agent);
  const EntityId weapon = wielded_by(world, agent.id);
  const double range = range_of(agent, weapon);
  const auto* rounds =
      rounds_for(world, weapon, agent.id) > 0 ? world.find<Rounds>(weapon) : nullptr;
  const Ground target = whereabouts(world, enemy);
  const double gap = distance(target.at, agent.place.at);
  // From an emplacement, it follows an enemy as far as it can shoot.
  const bool seen = sees_enemy(agent) ||
                    (world.has<Operating>(agent.id) && within_range(agent.place, target, range) &&
                     in_plain_view(world, agent.place, target.at));
  if (seen) notice(agent.mind, enemy, world.now());
  if (agent.fresh || (seen && gap <= range))
    agent.mind.task_until = world.now() + world.rate().ticks(patience_seconds);
  if (!chases && world.now() >= agent.mind.task_until) return Progress::failure;
  if (seen) {
    agent.input.aim = Angle::toward(target.at - agent.place.at);
    agent.steering.aims = true;
  }
  if (rounds != nullptr && rounds->loaded == 0) {
    agent.input.pressed.add(Button::reload);
  } else if (seen && gap <= range && range > 0) {
    strike(agent, rounds != nullptr);
  }
  const bool near_enough = seen && gap <= std::max(range * closing_share, 0.5);
  if (chases && !near_enough && !is_shunned(agent, enemy) &&
      !walk_toward(agent, {target.at, target.floor}, tile_slack_metres)) {
    shun(agent, enemy, retry_seconds);
  }
  return Progress::running;
}

bool is_armed(const Agent& agent) {
  return std::ranges::any_of(
      in_slots(agent), [&](EntityId item) { return rounds_for(agent.world, item, agent.id) > 0; });
}

bool slot_has_ammo(const Agent& agent) {
  const auto* slot = agent.world.find<SlotOf>(claimed_slot(agent.mind));
  return slot != nullptr && rounds_for(agent.world, slot->object, agent.id) > 0;
}

// For a condition whose value is true or false.
auto either_way(bool (*test)(const Agent&)) {
  return [test](Setup&, const Reader& reader) -> Guard {
    return [test, wanted = reader.flag(true)](const Agent& agent) { return test(agent) == wanted; };
  };
}

}  // namespace

void add_npc_combat(Setup& setup) {
  auto& words = setup.world.write_resource<TreeWords>();
  words.tasks.add("attack", [](Setup&, const Reader& reader) -> Task {
    return [chases = reader.choice({"chase", "stand"}) == 0](Agent& agent) {
      return attack(agent, chases);
    };
  });
  words.conditions.add(
      "enemy", either_way([](const Agent& agent) { return agent.mind.enemy != EntityId::none; }));
  words.conditions.add("sees_enemy", either_way(sees_enemy));
  words.conditions.add("armed", either_way(is_armed));
  words.conditions.add("slot_ammo", either_way(slot_has_ammo));
}

}  // namespace patina
