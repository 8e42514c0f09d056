#include "server/sim/succession.hpp"

#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// What no longer fits where it was goes to another slot, or else to the ground.
void refill(World& world, const World& earlier, EntityId holder) {
  std::vector<EntityId> displaced;
  for (const EntityId item : carried_by(earlier, holder)) {
    relocate(world, item, whereabouts(world, holder));
    if (!put_back(world, item, earlier.get<Place>(item).location)) displaced.push_back(item);
  }
  for (const EntityId id : displaced) {
    const auto* item = world.part<Item>(id);
    const auto to = item != nullptr ? destination_for(world, holder, *item) : std::nullopt;
    if (to) std::ignore = put_back(world, id, *to);
  }
  for (const EntityId item : carried_by(earlier, holder)) refill(world, earlier, item);
}

}  // namespace

Result<> take_over(World& world, Content& content, const World& earlier) {
  PATINA_TRY(world.inherit(earlier, world.store_of<Place>()));
  const auto& old_map = earlier.resource<OpenMap>();
  PATINA_TRY(open_map(world, content, old_map.name));
  const auto& tiles = world.resource<TileMap>();
  if (tiles.size() != earlier.resource<TileMap>().size() ||
      world.resource<OpenMap>().hidden != old_map.hidden) {
    return fail("a change to the size of the map {}, or to whether it is hidden, needs a restart",
                old_map.name);
  }
  const std::vector<EntityId> all = world.entities().all();
  for (const EntityId id : all) {
    const Ground* ground = on_ground(earlier, id);
    if (ground == nullptr) continue;
    if (const auto open = check_ground(tiles, *ground); !open) {
      return fail("in the map {}, {}, and {} {} is there", old_map.name, open.error(),
                  world.type_of(id).name, raw(id));
    }
    relocate(world, id,
             Ground{ground->at, tiles.landing_floor(ground->at, ground->floor), ground->facing});
    refill(world, earlier, id);
  }
  for (auto& [name, schedule] : world.write_resource<Schedules>()) {
    const auto before = earlier.resource<Schedules>().find(name);
    if (before != earlier.resource<Schedules>().end()) schedule.inherit(before->second);
  }
  world.raise(Inherited{&earlier});
  world.raise(Spawned{the_world});
  for (const EntityId id : all) world.raise(Spawned{id});
  world.settle();
  return {};
}

}  // namespace patina
