#include "server/replication/true_view.hpp"

#include "proto/digest.hpp"
#include "proto/pose.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/items/inventory.hpp"
#include "server/replication/horizon.hpp"
#include "server/replication/veil.hpp"

namespace patina {
namespace {

void add(const World& world, EntityId avatar, EntityId id, ViewSummary& view) {
  const Location& location = world.get<Place>(id).location;
  const bool own = id == avatar || holder_of(location) == avatar;
  ++view.entities;
  view.digest += digest_of(id, world.type_of(id).id, as_sent(location),
                           world.bundle(id, own ? Audience::owner : Audience::everyone));
  for (const EntityId item : carried_by(world, id)) add(world, avatar, item, view);
}

}  // namespace

ViewSummary true_view(const World& world, EntityId avatar) {
  ViewSummary view;
  if (!world.alive(avatar)) return view;
  const Vec2 at = whereabouts(world, avatar).at;
  const int floor = whereabouts(world, avatar).floor;
  const Horizon horizon{spot_of(at), view_metres_on(world, floor)};
  const Knowledge known(world, avatar);
  const Levels& levels = world.resource<OpenMap>().levels;
  world.resource<Grid>().each_near(at, horizon.reach(), [&](EntityId id) {
    const Ground place = whereabouts(world, id);
    const Spot spot = spot_of(place.at);
    const bool veiled = id != avatar && (levels.separate(floor, place.floor) ||
                                         (levels.hide(floor) && !known.has(spot.x, spot.y, floor)));
    if (horizon.covers(spot) && !veiled) add(world, avatar, id, view);
  });
  return view;
}

}  // namespace patina
