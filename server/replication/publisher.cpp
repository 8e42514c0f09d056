#include "server/replication/publisher.hpp"

#include "server/game/cues.hpp"
#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

// Motion that resumes sooner than this keeps its track.
constexpr double rest_seconds = 2;

EntityId owner_of(const Published& entity) {
  return entity.holder != EntityId::none ? entity.holder : entity.id;
}

}  // namespace

Publisher::Publisher(const World& world)
    : world_(world),
      rest_ticks_(world.rate().ticks(rest_seconds)),
      shelf_(world.resource<TileMap>().size()) {}

template <class Message>
Encoded Publisher::keep(const Message& message) {
  encode(message, field_);
  encoded_ += field_;
  return {static_cast<std::uint32_t>(encoded_.size() - field_.size()),
          static_cast<std::uint32_t>(field_.size())};
}

void Publisher::update() {
  notices_.clear();
  cues_.clear();
  encoded_.clear();
  for (const EntityId id : movers_.begin_tick(rest_ticks_)) stop(*shelf_.find(id));
  for (const EntityId id : shelf_.unseen_in(tick() - 1)) withdraw(id);

  // In two steps, as an item is announced from where its holder was before this tick.
  find_stale();
  for (const Stale& stale : stale_) examine(stale);
  notices_.file();

  for (const auto& [cue, at, floor] : world_.resource<Cues>().of_last_tick) {
    cues_.pin(spot_of(at), {spot_of(at), floor, keep(cue)});
  }
  cues_.file();
}

void Publisher::find_stale() {
  stale_.clear();
  const auto note = [&](Published* entity, bool components_changed) {
    if (std::exchange(entity->examined_at, tick()) == tick()) return;
    stale_.push_back({entity, shelf_.spot_of(entity), components_changed});
  };
  for (const Store* store : world_.stores()) {
    if (store->audience() == Audience::server) continue;
    shelf_.preload(store->changed_last_tick());
    for (const EntityId id : store->changed_last_tick()) {
      if (Published* entity = shelf_.find(id)) note(entity, true);
    }
  }
  shelf_.preload(world_.changed_last_tick<Place>());
  for (const EntityId id : world_.changed_last_tick<Place>()) {
    if (Published* entity = shelf_.find(id)) {
      note(entity, false);
    } else if (world_.alive(id) && !is_away(world_, id)) {
      announce({.id = id, .to = spot_of(whereabouts(world_, id).at)});
    }
  }
}

void Publisher::examine(const Stale& stale) {
  Published& entity = *stale.entity;
  Notice notice{entity.id, stale.from};
  const auto* place = world_.find<Place>(entity.id);
  if (place == nullptr || is_away(world_, entity.id)) {
    withdraw(entity.id);
    return announce(notice);
  }
  const auto* ground = std::get_if<Ground>(&place->location);
  notice.to = spot_of(ground != nullptr ? ground->at : whereabouts(world_, entity.id).at);

  const bool stays_on_ground = ground != nullptr && entity.holder == EntityId::none;
  const bool relocated = !stays_on_ground && place->location != entity.location;
  if (stays_on_ground) note_motion(entity, *ground, notice);
  entity.spot = notice.to;
  if (stale.components_changed || relocated)
    note_record(entity, place->location, relocated, notice);
  notice.has_news = notice.started != MoverId::none || notice.owner != EntityId::none;
  if (notice.has_news || notice.from != notice.to) announce(notice);
}

void Publisher::note_motion(Published& entity, const Ground& ground, Notice& notice) {
  const Pose pose = to_pose(ground);
  if (pose == to_pose(std::get<Ground>(entity.location)) && notice.to == entity.spot) return;
  if (entity.mover == MoverId::none) notice.started = entity.mover = movers_.add(entity.id);
  movers_.move(entity.mover, pose, notice.to);
  entity.location = ground;
  entity.whole.clear();  // A record must never carry an older pose than motion sent before it.
}

void Publisher::note_record(Published& entity, const Location& location, bool relocated,
                            Notice& notice) {
  Bundle state = world_.bundle(entity.id, Audience::everyone);
  Record patch{.id = entity.id, .changes = differences(entity.state, state)};
  notice.former_owner = owner_of(entity);
  if (relocated) {
    stop(entity);
    patch.location = entity.location = location;
    entity.holder = holder_of(location);
  }
  notice.owner = owner_of(entity);
  if (!relocated && patch.changes.empty()) return;
  notice.patch = keep(patch);
  entity.state = std::move(state);
  entity.whole.clear();
}

void Publisher::stop(Published& entity) {
  if (entity.mover != MoverId::none) movers_.retire(std::exchange(entity.mover, MoverId::none));
}

void Publisher::withdraw(EntityId id) {
  if (Published* entity = shelf_.find(id)) {
    stop(*entity);
    shelf_.remove(id);
  }
}

void Publisher::announce(const Notice& notice) {
  const auto [from, to] = std::pair{notice.from, notice.to};
  if (to != nowhere) notices_.pin(to, notice);
  if (from != nowhere &&
      std::max(std::abs(from.x - to.x), std::abs(from.y - to.y)) > max_notice_stride) {
    notices_.pin(from, notice);
  }
}

Published& Publisher::publish(EntityId id) {
  if (Published* entity = shelf_.find(id)) return *entity;
  const Location& location = world_.get<Place>(id).location;
  return shelf_.add({.id = id,
                     .holder = holder_of(location),
                     .spot = spot_of(whereabouts(world_, id).at),
                     .type = world_.type_of(id).id,

                     .location = location,
                     .state = world_.bundle(id, Audience::everyone)},
                    world_.part<Capacity>(id) != nullptr);
}

std::string_view Publisher::whole_record(Published& entity) {
  if (entity.whole.empty()) encode_whole(entity, entity.state, entity.whole);
  return entity.whole;
}

std::string_view Publisher::owner_record(const Published& entity) {
  encode_whole(entity, world_.bundle(entity.id, Audience::owner), field_);
  return field_;
}

void Publisher::encode_whole(const Published& entity, const Bundle& state,
                             std::string& field) const {
  const Bundle& initial = world_.resource<Catalog>().type(entity.type).initial;
  encode(Record{entity.id, entity.type, entity.location, differences(initial, state)}, field);
}

}  // namespace patina
