#include "client/core/mirror.hpp"

#include <algorithm>

#include "common/memory/prefetch.hpp"
#include "proto/wire/digest.hpp"

namespace patina {
namespace {

void slide(Mirrored& entity, Pose pose, Tick tick) {
  if (!entity.trail)
    entity.trail = std::make_unique<Trail>(to_pose(std::get<Ground>(entity.location)));
  entity.trail->add(tick, pose);
  entity.location = to_ground(pose);
}

Slot held_slot(const Mirrored* item) { return held(item->location)->slot; }

}  // namespace

Result<> Mirror::apply(const Delta& delta, const Catalog& catalog) {
  preload(delta);
  for (const EntityId id : delta.removed) remove(id);
  for (const Record& record : delta.records) PATINA_TRY(apply(record, delta.header, catalog));

  for (const Placement& placement : delta.placements) {
    if (placement.track >= tracks_.size()) tracks_.resize(placement.track + std::size_t{1});
    tracks_[placement.track] = {placement.id};
    if (Mirrored* entity = on_track(placement.track))
      slide(*entity, placement.pose, delta.header.tick);
  }
  for (const auto& [track, nudge] : delta.nudges) {
    if (track >= tracks_.size()) return fail("track {} was never placed", track);
    if (Mirrored* entity = on_track(track)) {
      slide(*entity, nudged(to_pose(std::get<Ground>(entity->location)), nudge), delta.header.tick);
    }
  }
  outline_obstacles(catalog);
  for (const Cue& cue : delta.cues) {
    if (raw(cue.type) >= catalog.types.size()) return fail("a cue's type is not in the catalog");
  }
  return {};
}

void Mirror::renumber(const Renumbering& numbers, const Catalog& catalog) {
  tracks_.clear();
  boxes_.clear();
  std::vector<EntityId> typeless;
  for (const auto& [id, held_entity] : entities_) {
    Mirrored& entity = *held_entity;
    const auto type = numbers.of(entity.type);
    if (!type) typeless.push_back(id);
    entity.type = type.value_or(TypeId{});
    entity.state = numbers.of(entity.state);
    note_if_box(entity, catalog);
  }
  for (const EntityId id : typeless) remove(id);
  outline_obstacles(catalog);
}

void Mirror::note_if_box(const Mirrored& entity, const Catalog& catalog) {
  if (const TypeLook& look = catalog.type(entity.type); !look.round && look.body != Vec2{}) {
    boxes_.insert(std::ranges::upper_bound(boxes_, entity.id, {}, &Mirrored::id), &entity);
  }
}

void Mirror::outline_obstacles(const Catalog& catalog) {
  obstacles_.clear();
  for (const Mirrored* box : boxes_) {
    const auto* ground = std::get_if<Ground>(&box->location);
    if (ground == nullptr || !box->state.get<bool>(catalog.key(Role::solid))) continue;
    obstacles_.push_back(Outline::of(box->id, *ground, catalog.type(box->type).body, false));
  }
}

Result<> Mirror::apply(const Record& record, const DeltaHeader& header, const Catalog& catalog) {
  if (record.type && raw(*record.type) >= catalog.types.size()) {
    return fail("type {} is not in the catalog", raw(*record.type));
  }
  auto found = entities_.find(record.id);
  const bool arrives = found == entities_.end();
  if (arrives) {
    if (!record.type) return fail("entity {} is patched before it is known", raw(record.id));
    if (entities_.size() == max_entities) return fail("over {} entities are in view", max_entities);
    found =
        entities_.emplace(record.id, std::make_unique<Mirrored>(Mirrored{record.id, *record.type}))
            .first;
    note_if_box(*found->second, catalog);
  }
  Mirrored& entity = *found->second;
  if (record.type) {
    entity.type = *record.type;
    entity.state = catalog.type(entity.type).initial;
  }
  entity.state.apply(record.changes);
  if (!record.location || *record.location == entity.location) return {};

  const auto* ground = std::get_if<Ground>(&*record.location);
  if (ground != nullptr && entity.trail) {
    slide(entity, to_pose(*ground), header.tick);
    return {};
  }
  unlink(entity);
  entity.trail.reset();
  entity.location = *record.location;
  entity.located_by = header.sequence;
  if (ground == nullptr) carried_[holder_of(entity.location)].push_back(&entity);
  return {};
}

// For a process with a thousand mirrors, none of which is in a cache.
void Mirror::preload(const Delta& delta) const {
  const auto each_nudged = [&](const auto& visit) {
    for (const auto& [track, nudge] : delta.nudges) {
      if (track < tracks_.size() && tracks_[track].entity != nullptr) visit(*tracks_[track].entity);
    }
  };
  const auto fetch = [this](EntityId id) {
    if (const Mirrored* entity = find(id)) prefetch(entity, sizeof *entity);
  };
  prefetch(tracks_);
  for (const EntityId id : delta.removed) fetch(id);
  for (const Record& record : delta.records) fetch(record.id);
  each_nudged([](const Mirrored& entity) { prefetch(&entity, sizeof entity); });
  each_nudged([](const Mirrored& entity) {
    if (entity.trail) prefetch(entity.trail.get(), sizeof(Trail));
  });
}

void Mirror::remove(EntityId id) {
  const auto found = entities_.find(id);
  if (found == entities_.end()) return;
  if (found->second->tracked) {
    for (Tracked& tracked : tracks_) {
      if (tracked.id == id) tracked.entity = nullptr;
    }
  }
  unlink(*found->second);
  std::erase(boxes_, found->second.get());
  entities_.erase(found);
}

void Mirror::unlink(const Mirrored& item) {
  const Held* place = held(item.location);
  if (place == nullptr) return;
  auto siblings = carried_.find(place->holder);
  std::erase(siblings.value(), &item);
  if (siblings->second.empty()) carried_.erase(siblings);
}

// Null while the record that puts the entity on the ground is still on its way. That record will
// carry a newer position than the motion that is skipped here.
Mirrored* Mirror::on_track(Track track) {
  Tracked& tracked = tracks_[track];
  if (tracked.entity == nullptr) {
    const auto found = entities_.find(tracked.id);
    if (found == entities_.end()) return nullptr;
    tracked.entity = found->second.get();
    tracked.entity->tracked = true;
  }
  return std::holds_alternative<Ground>(tracked.entity->location) ? tracked.entity : nullptr;
}

const Mirrored* Mirror::find(EntityId id) const {
  const auto found = entities_.find(id);
  return found != entities_.end() ? found->second.get() : nullptr;
}

std::vector<const Mirrored*> Mirror::carried_by(EntityId holder) const {
  const auto found = carried_.find(holder);
  if (found == carried_.end()) return {};
  std::vector<const Mirrored*> items = found->second;
  std::ranges::sort(items, [](const Mirrored* a, const Mirrored* b) {
    return std::pair{held_slot(a), b->located_by} < std::pair{held_slot(b), a->located_by};
  });
  const auto outdated = std::ranges::unique(items, {}, held_slot);
  items.erase(outdated.begin(), outdated.end());
  return items;
}

const Mirrored* Mirror::equipped_by(EntityId holder) const {
  const Mirrored* newest = nullptr;
  for (const Mirrored* item : carried_by(holder)) {
    if (!std::holds_alternative<Equipped>(item->location)) continue;
    if (newest == nullptr || item->located_by > newest->located_by) newest = item;
  }
  return newest;
}

std::uint64_t Mirror::digest() const {
  std::uint64_t sum = 0;
  for (const auto& [id, entity] : entities()) {
    sum += digest_of(id, entity.type, entity.location, entity.state);
  }
  return sum;
}

}  // namespace patina
