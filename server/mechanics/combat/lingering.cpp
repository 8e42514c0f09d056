#include "server/mechanics/combat/lingering.hpp"

#include "server/game/audits.hpp"
#include "server/game/control/connection_events.hpp"
#include "server/game/health/health.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/mechanics/combat/combat.hpp"
#include "server/mechanics/explosives/explosives.hpp"

namespace patina {
namespace {

struct Lingering {
  Tick limit = Tick::never;  // From this tick on it is gone, however the fight goes.

  static Fields fields() {
    return {field<&Lingering::limit>(178, "linger_limit", Audience::server)};
  }
};

Tick departure_of(const World& world, EntityId player) {
  return std::min(combat_end(world, player), world.get<Lingering>(player).limit);
}

void leave_if_due(World& world, EntityId player);

void await_departure(World& world, EntityId player) {
  world.at(departure_of(world, player) - 1, {player, leave_if_due});
}

// Runs at the end of a tick.
void leave_if_due(World& world, EntityId player) {
  if (!world.has<Lingering>(player)) return;
  const Tick next = world.now() + 1;
  if (departure_of(world, player) <= next && !is_dead(world, player) &&
      is_near_lit_fuse(world, player)) {
    enter_combat(world, player);
  }
  if (departure_of(world, player) > next) return await_departure(world, player);
  world.remove<Lingering>(player);
  leave(world, player);
}

// Death ends its combat.
void hasten_departure(World& world, const Died& death) {
  if (world.has<Lingering>(death.id)) await_departure(world, death.id);
}

// The rules may have been edited, and a save may hold any number.
void go_on_lingering(World& world, const Spawned& spawned) {
  const EntityId id = spawned.id;
  if (!world.has<Player>(id)) return world.remove<Lingering>(id);
  const auto* rules = world.part<CombatRules>(id);
  const Tick latest = world.now() + (rules != nullptr ? rules->max_linger_ticks : 0);
  if (world.get<Lingering>(id).limit > latest) world.write<Lingering>(id).limit = latest;
  set_collecting(world, id, false);
  await_departure(world, id);
}

void audit_lingering(const World& world, Faults& faults) {
  for (const EntityId id : world.all_with<Lingering>()) {
    if (!world.has<Player>(id))
      faults.push_back(fmt::format("{} lingers, and is no player in the world", raw(id)));
  }
}

bool linger(World& world, EntityId player) {
  if (world.has<Lingering>(player)) return true;
  if (!world.has<Player>(player) || !is_in_combat(world, player) ||
      world.part<CombatRules>(player)->max_linger_ticks == 0) {
    return false;
  }
  enter_combat(world, player);
  world.write<Lingering>(player) = {world.now() +
                                    world.part<CombatRules>(player)->max_linger_ticks};
  set_collecting(world, player, false);
  world.raise(Disconnected{player});
  await_departure(world, player);
  return true;
}

}  // namespace

void add_lingering(Setup& setup) {
  World& world = setup.world;
  world.declare_local<Lingering>();
  world.write_resource<LeaveDelays>().checks.push_back(linger);
  world.observe<Spawned, Lingering>(go_on_lingering);
  world.observe<Died>(hasten_departure);
  const auto stop = [](World& changed, const auto& event) { changed.remove<Lingering>(event.id); };
  world.observe<Connected>(stop);
  world.observe<Departed>(stop);
  add_audit(world, audit_lingering);
  add_property(
      world, "linger_seconds", {[](const World& seen, EntityId id) -> std::optional<Value> {
        if (seen.part<CombatRules>(id) == nullptr) return std::nullopt;
        if (!seen.has<Lingering>(id)) return 0.0;
        return seen.rate().seconds(std::max<Ticks>(departure_of(seen, id) - seen.now(), 0));
      }});
}

}  // namespace patina
