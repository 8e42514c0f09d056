#include "server/mechanics/respawn/respawn.hpp"

#include "server/game/control/control.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// A part.
struct Respawns {
  Ticks after_ticks = 0;
};

struct Awaiting {
  Tick until = Tick::never;

  static Fields fields() { return {field<&Awaiting::until>(58, "respawn_at", Audience::owner)}; }
};

void respawn(World& world, EntityId id) {
  world.remove<Awaiting>(id);
  world.remove<Inert>(id);
  if (world.has<Health>(id)) world.write<Health>(id).now = world.get<Health>(id).max;
  Ground start = pick_start(world, whereabouts(world, id).floor);
  start.facing = whereabouts(world, id).facing;
  teleport(world, id, start);
  world.raise(Respawned{id});
}

void lie_down(World& world, const Died& death) {
  const auto* respawns = world.part<Respawns>(death.id);
  if (respawns == nullptr) return;
  const Tick until = world.now() + respawns->after_ticks;
  world.write<Inert>(death.id);
  world.write<Awaiting>(death.id).until = until;
  world.at(until - 1, {death.id, respawn});
}

void go_on_waiting(World& world, const Spawned& spawned) {
  world.at(world.get<Awaiting>(spawned.id).until - 1, {spawned.id, respawn});
}

}  // namespace

void add_respawn(Setup& setup) {
  World& world = setup.world;
  world.declare<Awaiting>(is_not_the_world);
  setup.catalog.banners.push_back({key_of<Awaiting>(), key_of<Score>("killer"), "You died",
                                   "Killed by {}", "Back in {} s", Emphasis::alarm});
  world.observe<Died>(lie_down);
  world.observe<Spawned, Awaiting>(go_on_waiting);
  setup.each_part("respawn", [&](Type& type, const Reader& reader) {
    if (!setup.lists(type, "health") || !setup.lists(type, "walker")) {
      return reader.reject("needs the parts 'health' and 'walker'");
    }
    type.parts.emplace<Lasting>();
    type.parts.emplace<Respawns>(world.rate().ticks(reader["after"].number(interval_range, 3)));
  });
}

}  // namespace patina
