#include "server/replication/visibility.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/pickups/pads.hpp"
#include "server/game/space/space.hpp"

namespace patina {

namespace {

bool is_on_display(const World& world, Held place) {
  const Capacity& capacity = *world.part<Capacity>(place.holder);
  if (place.slot < capacity.slots)
    return capacity.hands || world.part<Pad>(place.holder) != nullptr;
  return compartment_at(capacity.compartments, place.slot)->is_gear();
}

}  // namespace

Exposure exposure_of(const World& world, EntityId id) {
  const Held* place = held(world.get<Place>(id).location);
  return place != nullptr ? exposure_at(world, *place) : Exposure{id};
}

Exposure exposure_at(const World& world, Held place) {
  Exposure exposure;
  for (const Held* next = &place; next != nullptr;
       next = held(world.get<Place>(next->holder).location)) {
    exposure.owner = next->holder;
    if (is_on_display(world, *next)) continue;
    exposure.container =
        exposure.container == Exposure::on_display ? index_of(next->holder) : Exposure::nested;
  }
  return exposure;
}

}  // namespace patina
