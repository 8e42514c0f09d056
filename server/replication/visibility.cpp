#include "server/replication/visibility.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/pickups/pads.hpp"
#include "server/game/space/space.hpp"

namespace patina {

bool displays_contents(const World& world, EntityId holder) {
  return world.part<Capacity>(holder)->hands || world.part<Pad>(holder) != nullptr;
}

Exposure exposure_of(const World& world, EntityId id) {
  Exposure exposure{id};
  while (const Held* place = held(world.get<Place>(exposure.owner).location)) {
    exposure.owner = place->holder;
    if (displays_contents(world, place->holder)) continue;
    exposure.container =
        exposure.container == Exposure::on_display ? index_of(place->holder) : Exposure::nested;
  }
  return exposure;
}

}  // namespace patina
