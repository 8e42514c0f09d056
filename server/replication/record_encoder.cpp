#include "server/replication/record_encoder.hpp"

#include "proto/catalog.hpp"
#include "server/ecs/world.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"

namespace patina {

Priority priority_for(const World& world, const Published& entity) {
  if (entity.holder != EntityId::none)
    return world.part<Capacity>(entity.holder)->hands ? Priority::character : Priority::stored;
  const Type& type = world.type(entity.type);
  if (type.part<Item>() != nullptr) return Priority::item;
  const auto* body = type.part<Body>();
  return body != nullptr && body->round ? Priority::character : Priority::object;
}

NewlyPublished RecordEncoder::publish(const World& world, EntityId id) {
  const Location& location = world.get<Place>(id).location;
  world.bundle(id, Audience::everyone, state_);
  auto entity = std::make_unique<Published>(Published{.id = id,
                                                      .holder = holder_of(location),
                                                      .spot = spot_of(whereabouts(world, id).at),
                                                      .type = world.type_of(id).id,
                                                      .location = location,
                                                      .state = state_});
  if (entity->holder != EntityId::none) entity->set_exposure(exposure_of(world, id));
  renew_whole(world, *entity);
  const Priority priority = priority_for(world, *entity);
  return {std::move(entity), priority, world.part<Capacity>(id) != nullptr};
}

void RecordEncoder::renew_whole(const World& world, Published& entity) {
  entity.whole = encode_whole(world, entity, entity.state);
  entity.has_moved = false;
}

std::string_view RecordEncoder::moved_record(const Published& entity) {
  moved_ = entity.whole;
  move_record(moved_, to_pose(std::get<Ground>(entity.location)));
  return moved_;
}

std::string_view RecordEncoder::owner_record(const World& world, const Published& entity) {
  world.bundle(entity.id, Audience::owner, state_);
  return encode_whole(world, entity, state_);
}

std::string_view RecordEncoder::encode_whole(const World& world, const Published& entity,
                                             const Bundle& state) {
  record_.id = entity.id;
  record_.type = entity.type;
  record_.location = entity.location;
  find_differences(world.resource<Catalog>().type(entity.type).initial, state, record_.changes);
  whole_.clear();
  encode(record_, whole_);
  return whole_.bytes();
}

}  // namespace patina
