#include "server/replication/true_view.hpp"

#include "proto/digest.hpp"
#include "proto/pose.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/players/players.hpp"
#include "server/replication/horizon.hpp"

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
  const Horizon horizon{spot_of(at), world.resource<PlayerRules>().view_metres};
  world.resource<Grid>().each_near(at, horizon.reach(), [&](EntityId id) {
    if (horizon.covers(spot_of(whereabouts(world, id).at))) add(world, avatar, id, view);
  });
  return view;
}

}  // namespace patina
