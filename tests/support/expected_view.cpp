#include "tests/support/expected_view.hpp"

#include "proto/wire/digest.hpp"
#include "proto/wire/pose.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/replication/fog_of_war.hpp"
#include "server/replication/interest_area.hpp"

namespace patina {
namespace {

struct Tally {
  const World& world;
  EntityId open{};
  ViewSummary view{};

  void add(EntityId id, Audience audience) {
    const TypeId type = world.type_of(id).id;
    ++view.entities;
    view.digest +=
        digest_of(id, type, as_sent(world.get<Place>(id).location), world.bundle(id, audience));
    const TypeLook& look = world.resource<Catalog>().type(type);
    for (const EntityId item : carried_by(world, id)) {
      const Slot slot = holding_of(world, item).slot;
      const bool is_shown = slot < look.slots ? world.has<Hands>(id) || look.shows_stored
                                              : compartment_at(look.compartments, slot)->is_gear();
      if (audience == Audience::owner || id == open || is_shown) add(item, audience);
    }
  }
};

}  // namespace

ViewSummary expected_view(const World& world, EntityId avatar) {
  if (!world.alive(avatar)) return {};
  const Key open = world.resource<Catalog>().key(Role::open_container);
  Tally tally{world, world.bundle(avatar, Audience::owner).get<EntityId>(open)};
  const Vec2 at = whereabouts(world, avatar).at;
  const int floor = whereabouts(world, avatar).floor;
  const InterestArea area{spot_of(at), view_metres_on(world, floor)};
  const Knowledge known(world, avatar);
  const Levels& levels = world.resource<OpenMap>().levels;
  world.resource<Grid>().each_near(at, area.reach(), [&](EntityId id) {
    const Ground place = whereabouts(world, id);
    const Spot spot = spot_of(place.at);
    const bool fogged = id != avatar && (levels.separate(floor, place.floor) ||
                                         (levels.hide(floor) && !known.has(spot.x, spot.y, floor)));
    if (area.covers(spot) && !fogged)
      tally.add(id, id == avatar ? Audience::owner : Audience::everyone);
  });
  return tally.view;
}

}  // namespace patina
