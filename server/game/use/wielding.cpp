#include "server/game/use/wielding.hpp"

#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/space/space.hpp"

namespace patina {

EntityId wielded_by(const Scope& scope, EntityId who) {
  if (const auto* operating = scope.find<Operating>(who)) return operating->object;
  const EntityId item = equipped_by(scope, who);
  return item != EntityId::none ? item : who;
}

EntityId wielder_of(const Scope& scope, EntityId thing) {
  const auto* place = scope.find<Place>(thing);
  if (place == nullptr) return EntityId::none;
  if (const auto* equipped = std::get_if<Equipped>(&place->location)) return equipped->holder;
  if (const auto* operated = scope.find<Operated>(thing)) return operated->by;
  return scope.has<Hands>(thing) ? thing : EntityId::none;
}

void operate(World& world, EntityId who, EntityId object) {
  if (const auto* operating = world.find<Operating>(who)) {
    if (operating->object == object) return;
    world.raise(Abandoned{operating->object});
    world.remove<Operated>(operating->object);
    world.remove<Operating>(who);
  }
  if (object == EntityId::none || world.has<Operated>(object) || !world.has<Hands>(who)) return;
  world.write<Operating>(who).object = object;
  world.write<Operated>(object).by = who;
}

void add_wielding(Setup& setup) {
  World& world = setup.world;
  world.declare_local<Operating>();
  world.declare_local<Operated>();
  setup.catalog.assign(Role::operating, key_of<Operating>());
  setup.catalog.assign(Role::operated_by, key_of<Operated>());
  world.before_despawn([](World& changed, EntityId id) {
    const auto* operated = changed.find<Operated>(id);
    operate(changed, operated != nullptr ? operated->by : id, EntityId::none);
  });
  // A rebuilt instance keeps its end only if the other end agrees.
  world.observe<Spawned, Operating>([](World& changed, const Spawned& spawned) {
    if (wielder_of(changed, changed.get<Operating>(spawned.id).object) != spawned.id)
      changed.remove<Operating>(spawned.id);
    if (!changed.has<Hands>(spawned.id)) operate(changed, spawned.id, EntityId::none);
  });
  world.observe<Spawned, Operated>([](World& changed, const Spawned& spawned) {
    if (wielded_by(changed, changed.get<Operated>(spawned.id).by) != spawned.id)
      changed.remove<Operated>(spawned.id);
  });
}

}  // namespace patina
