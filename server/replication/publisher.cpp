#include "server/replication/publisher.hpp"

#include "server/game/cues.hpp"
#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

// Motion that resumes sooner than this keeps its track.
constexpr double rest_seconds = 2;

}  // namespace

Publisher::Publisher(const World& world)
    : world_(world), rest_ticks_(world.rate().ticks(rest_seconds)) {}

void Publisher::update() {
  notices_.clear();
  cues_.clear();
  if (watched_.empty()) return;  // Every client watches at least its own character.
  note_changes();
  note_cues();
}

void Publisher::note_changes() {
  stale_.clear();
  shifted_.clear();
  for (const Store* store : world_.stores()) {
    if (store->audience() == Audience::server) continue;
    for (const EntityId id : store->changed_last_tick()) {
      const auto found = watched_.find(id);
      if (found == watched_.end() || found->second->examined_at == tick()) continue;
      found->second->examined_at = tick();
      stale_.push_back(found->second.get());
    }
  }
  for (const EntityId id : world_.changed_last_tick<Place>()) note_place(id);
  for (Published* entity : stale_) examine(*entity);
  // Only now, as an item that changed hands was announced from the spot that it had before.
  for (const Published* carrier : shifted_) move_load(carrier->id, carrier->spot);
  notices_.sort();
}

void Publisher::note_cues() {
  const std::vector<PlacedCue>& cues = world_.resource<Cues>().of_last_tick;
  if (cue_fields_.size() < cues.size()) cue_fields_.resize(cues.size());
  for (std::uint32_t number = 0; number < cues.size(); ++number) {
    encode(cues[number].cue, cue_fields_[number]);
    const Spot spot = spot_of(cues[number].at);
    cues_.pin(spot, {spot, number});
  }
  cues_.sort();
}

void Publisher::note_place(EntityId id) {
  if (const auto found = watched_.find(id); found != watched_.end()) {
    if (found->second->examined_at != tick()) examine(*found->second);
  } else if (world_.alive(id)) {
    announce({.from = nowhere, .to = spot_of(whereabouts(world_, id).at), .id = id});
  }
}

void Publisher::examine(Published& entity) {
  const bool components_changed = std::exchange(entity.examined_at, tick()) == tick();
  Notice notice{.from = entity.spot, .to = nowhere, .id = entity.id};
  const auto* place = world_.find<Place>(entity.id);
  if (place == nullptr) return announce(notice);

  const auto* ground = std::get_if<Ground>(&place->location);
  const bool stays_on_ground = ground != nullptr && entity.holder == EntityId::none;
  if (stays_on_ground && note_motion(entity, *ground)) notice.flags |= Notice::started_moving;

  const bool relocated = !stays_on_ground && place->location != entity.location;
  if (components_changed || relocated) {
    Bundle state = world_.bundle(entity.id, Audience::everyone);
    notice.flags |= Notice::changed_for_owner;
    if (relocated || state != entity.state) {
      note_record(entity, std::move(state), relocated ? &place->location : nullptr);
      notice.flags |= Notice::changed;
    }
  }

  entity.spot = notice.to =
      spot_of(ground != nullptr ? ground->at : whereabouts(world_, entity.id).at);
  if (notice.from != notice.to) shifted_.push_back(&entity);
  if (notice.flags != 0 || notice.from != notice.to) announce(notice);
}

// Gives whether this ends a rest.
bool Publisher::note_motion(Published& entity, const Ground& ground) {
  const Pose pose = to_pose(ground);
  if (pose == entity.pose) return false;
  const int steps =
      pose.floor != entity.pose.floor
          ? Nudge::reach + 1
          : std::max({std::abs(pose.x - entity.pose.x), std::abs(pose.y - entity.pose.y), 1});
  const bool rested = at_rest(entity);
  entity.odometer += static_cast<std::uint32_t>(std::min(steps, Nudge::reach + 1));
  entity.pose = pose;
  entity.location = ground;
  entity.moved_at = tick();
  // A record must never carry an older pose than motion that was sent before it.
  entity.whole.clear();
  if (entity.patch_has_pose) entity.patch.clear();
  return rested;
}

void Publisher::note_record(Published& entity, Bundle state, const Location* location) {
  Record patch{.id = entity.id, .changes = differences(entity.state, state)};
  entity.patch_has_pose = location != nullptr && std::holds_alternative<Ground>(*location);
  if (location != nullptr) {
    patch.location = entity.location = *location;
    entity.holder = holder_of(*location);
    entity.odometer += Nudge::reach + 1;
    if (entity.patch_has_pose) entity.pose = to_pose(std::get<Ground>(*location));
  }
  encode(patch, entity.patch);
  entity.whole.clear();
  entity.state = std::move(state);
  entity.version = std::max<Version>(entity.version + 1, 1);
}

void Publisher::move_load(EntityId carrier, Spot spot) {
  for (const EntityId item : carried_by(world_, carrier)) {
    if (const auto found = watched_.find(item); found != watched_.end()) found->second->spot = spot;
    move_load(item, spot);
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

Published& Publisher::watch(EntityId id) {
  std::unique_ptr<Published>& entity = watched_[id];
  if (!entity) {
    const Ground ground = whereabouts(world_, id);
    const Location& location = world_.get<Place>(id).location;
    entity = std::make_unique<Published>(Published{.pose = to_pose(ground),
                                                   .holder = holder_of(location),
                                                   .spot = spot_of(ground.at),
                                                   .id = id,
                                                   .type = world_.type_of(id).id,
                                                   .location = location,
                                                   .state = world_.bundle(id, Audience::everyone)});
  }
  ++entity->watchers;
  return *entity;
}

void Publisher::unwatch(Published& entity) {
  const EntityId id = entity.id;
  if (--entity.watchers == 0) watched_.erase(id);
}

std::string_view Publisher::whole_record(Published& entity) {
  if (entity.whole.empty()) encode_whole(entity, entity.state, entity.whole);
  return entity.whole;
}

std::string_view Publisher::owner_record(const Published& entity) {
  encode_whole(entity, world_.bundle(entity.id, Audience::owner), owner_field_);
  return owner_field_;
}

void Publisher::encode_whole(const Published& entity, const Bundle& state,
                             std::string& field) const {
  const Bundle& initial = world_.resource<Catalog>().type(entity.type).initial;
  encode(Record{entity.id, entity.type, entity.location, differences(initial, state)}, field);
}

}  // namespace patina
