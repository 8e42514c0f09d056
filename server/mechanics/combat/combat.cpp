#include "server/mechanics/combat/combat.hpp"

#include "server/game/health/health.hpp"
#include "server/game/items/moves.hpp"
#include "server/mechanics/explosives/explosives.hpp"

namespace patina {
namespace {

// A part of what is used to attack, which may be a character's bare hands.
struct Weapon {};

// It needs no timer, as it is only compared with the clock.
struct InCombat {
  Tick until = Tick::never;

  static Fields fields() {
    return {field<&InCombat::until>(176, "combat_until", Audience::server)};
  }
};

// Apart from InCombat, so that a client is sent nothing for each shot.
struct LastAttacker {
  EntityId id{};

  static Fields fields() {
    return {field<&LastAttacker::id>(177, "last_attacker", Audience::owner)};
  }
};

void note_attack(World& world, EntityId attacker) {
  if (!world.alive(attacker) || is_dead(world, attacker)) return;
  enter_combat(world, attacker);
  world.raise(Attacked{attacker});
}

void note_harm(World& world, EntityId victim, EntityId attacker) {
  if (attacker != victim) note_attack(world, attacker);
  if (world.part<CombatRules>(victim) == nullptr) return;
  world.write<LastAttacker>(victim).id = attacker;
  is_dead(world, victim) ? world.remove<InCombat>(victim) : enter_combat(world, victim);
}

void follow_gun(World& world, const ItemEvent& event) {
  if ((event.kind == ItemEvent::Kind::used && world.part<Weapon>(event.item) != nullptr) ||
      (event.kind == ItemEvent::Kind::picked_up && has_lit_fuse(world, event.item))) {
    note_attack(world, event.holder);
  }
}

// The rules may have been edited, and a save may hold any number.
void fit_to_rules(World& world, const Spawned& spawned) {
  const Tick latest = world.now() + world.part<CombatRules>(spawned.id)->ticks;
  if (combat_end(world, spawned.id) > latest) world.write<InCombat>(spawned.id).until = latest;
}

void read_combat(Setup& setup, Type& type, const Reader& reader) {
  const TickRate rate = setup.world.rate();
  type.parts.emplace<CombatRules>(rate.ticks(reader["seconds"].number(interval_range, 5)),
                                  rate.ticks(reader["max_linger"].number(duration_range, 15)));
  if (setup.section_of(type) != "character") reader.reject("belongs on a character");
}

}  // namespace

Tick combat_end(const World& world, EntityId id) {
  const auto* combat = world.find<InCombat>(id);
  return combat != nullptr ? combat->until : Tick::never;
}

bool is_in_combat(const World& world, EntityId id) {
  return world.part<CombatRules>(id) != nullptr && !is_dead(world, id) &&
         (combat_end(world, id) > world.now() || is_near_lit_fuse(world, id));
}

void enter_combat(World& world, EntityId id) {
  if (const auto* rules = world.part<CombatRules>(id))
    world.write<InCombat>(id).until = world.now() + rules->ticks;
}

void add_combat(Setup& setup) {
  World& world = setup.world;
  world.declare<InCombat>(has_part<CombatRules>);
  world.declare<LastAttacker>(has_part<CombatRules>);
  world.observe<Spawned, InCombat>(fit_to_rules);
  world.observe<ItemEvent>(follow_gun);
  world.observe<Hurt>(
      [](World& changed, const Hurt& hurt) { note_harm(changed, hurt.id, hurt.attacker); });
  world.observe<Died>(
      [](World& changed, const Died& death) { note_harm(changed, death.id, death.killer); });
  for (const char* part : {"gun", "melee", "explosive"})
    setup.each_part(part, [](Type& type, const Reader&) { type.parts.find_or_add<Weapon>(); });
  setup.each_part("combat",
                  [&](Type& type, const Reader& part) { read_combat(setup, type, part); });
}

}  // namespace patina
