#include "server/replication/publisher.hpp"

#include "server/game/cues.hpp"
#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

// Motion that resumes sooner than this keeps its track.
constexpr double rest_seconds = 1;

bool is_a_bag(const Type& type) {
  return type.part<Item>() != nullptr && type.part<Capacity>() != nullptr;
}

}  // namespace

Publisher::Publisher(const World& world)
    : world_(world),
      rest_ticks_(world.rate().ticks(rest_seconds)),
      has_bags_(std::ranges::any_of(world.types(), is_a_bag)),
      cache_(world.resource<TileMap>().size()) {}

template <class Message>
Encoded Publisher::keep(const Message& message) {
  const std::size_t start = encoded_.size();
  encode(message, encoded_);
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(encoded_.size() - start)};
}

void Publisher::update() {
  tick32_ = tick32_of(tick());
  notices_.clear();
  cues_.clear();
  encoded_.clear();
  for (const EntityId id : movers_.begin_tick(tick32_, rest_ticks_)) {
    Published& rested = *cache_.find(id);
    stop(rested);
    encoder_.renew_whole(world_, rested);
  }
  for (const EntityId id : cache_.unseen_in(tick() - 1)) withdraw(id);

  // In two steps, as an item is announced from where its holder was before this tick.
  find_stale();
  const Store& places = world_.store_of<Place>();
  each_prefetched(
      stale_, [](const Stale& stale) { prefetch(stale.entity, sizeof(Published)); },
      [&](const Stale& stale) {
        movers_.preload(stale.entity->mover);
        places.prefetch_component(stale.entity->id);
        if (stale.components_changed) prefetch(stale.entity->state.entries());
      },
      [&](const Stale& stale) { examine(stale); });
  notices_.file();

  for (const auto& [cue, at, floor] : world_.resource<Cues>().of_last_tick) {
    cues_.pin(spot_of(at), {spot_of(at), floor, keep(cue)});
  }
  cues_.file();
}

void Publisher::note_stale(Published& entity, bool components_changed) {
  if (std::exchange(entity.examined_at, tick()) == tick()) return;
  stale_.push_back({&entity, cache_.spot_of(&entity),
                    std::exchange(entity.put_off, false) || components_changed});
}

void Publisher::find_stale() {
  clear_and_trim(stale_);
  for (std::size_t count = 0; !put_off_.empty() && count < max_resting_changes_per_tick;
       put_off_.pop_front()) {
    Published* entity = cache_.find(put_off_.front());
    if (entity == nullptr || !entity->put_off) continue;
    note_stale(*entity, true);
    ++count;
  }
  std::size_t resting = 0;
  const auto note_change = [&](Published& entity) {
    const bool can_wait = entity.holder == EntityId::none && entity.mover == MoverId::none &&
                          entity.examined_at != tick() &&
                          world_.type(entity.type).part<Item>() != nullptr;
    if (!can_wait || resting++ < max_resting_changes_per_tick) return note_stale(entity, true);
    if (!std::exchange(entity.put_off, true)) put_off_.push_back(entity.id);
  };
  const auto slot = [this](EntityId id) { cache_.prefetch_slot(id); };
  const auto whole = [this](EntityId id) { cache_.prefetch_entity(id, sizeof(Published)); };
  for (const Store* store : world_.visible_stores()) {
    each_prefetched(store->changed_last_tick(), slot, whole, [&](EntityId id) {
      if (Published* entity = cache_.find(id)) note_change(*entity);
    });
  }
  // First, as what is in a bag has then changed more than its place alone would tell.
  for (const EntityId id :
       has_bags_ ? world_.changed_last_tick<Place>() : std::span<const EntityId>()) {
    if (!world_.alive(id) || !is_a_bag(world_.type_of(id))) continue;
    const Published* bag = cache_.find(id);
    if (bag == nullptr || bag->holder != holder_of(world_.get<Place>(id).location) ||
        bag->exposure() != exposure_of(world_, id)) {
      note_contents(id);
    }
  }
  each_prefetched(world_.changed_last_tick<Place>(), slot, whole, [&](EntityId id) {
    if (Published* entity = cache_.find(id)) {
      note_stale(*entity, false);
    } else if (world_.alive(id)) {
      announce_unpublished(id);
    }
  });
}

// A bag that changes its holder or its compartment changes who may see what is in it.
void Publisher::note_contents(EntityId container) {
  for (const EntityId item : carried_by(world_, container)) {
    if (Published* entity = cache_.find(item)) {
      note_stale(*entity, true);
    } else {
      announce_unpublished(item);
    }
    note_contents(item);
  }
}

void Publisher::announce_unpublished(EntityId id) {
  // A client finds what lies outside its last view in the grid, if it goes there.
  const Ground* ground = on_ground(world_, id);
  if (ground != nullptr && !cache_.was_marked(spot_of(ground->at), tick() - 1)) return;
  if (is_away(world_, id)) return;
  const auto [owner, container] = exposure_of(world_, id);
  announce({.id = id,
            .to = spot_of(whereabouts(world_, id).at),
            .owner = owner,
            .container = container});
}

void Publisher::examine(const Stale& stale) {
  Published& entity = *stale.entity;
  Notice notice{.id = entity.id, .from = stale.from, .priority = cache_.priority_of(entity.id)};
  const auto* place = world_.find<Place>(entity.id);
  if (entity.holder != EntityId::none) {
    const Exposure before = entity.exposure();
    notice.former_owner = notice.owner = before.owner;
    notice.former_container = notice.container = before.container;
  }
  if (place == nullptr || is_away(world_, entity.id)) {
    withdraw(entity.id);
    return announce(notice);
  }
  const auto* ground = std::get_if<Ground>(&place->location);
  notice.to = spot_of(ground != nullptr ? ground->at : whereabouts(world_, entity.id).at);

  const bool stays_on_ground = ground != nullptr && entity.holder == EntityId::none;
  const bool relocated = !stays_on_ground && place->location != entity.location;
  const bool changed_floor =
      stays_on_ground && ground->floor != std::get<Ground>(entity.location).floor;
  if (stays_on_ground) note_motion(entity, *ground, notice);
  entity.spot = notice.to;
  if (stale.components_changed || relocated)
    note_record(entity, place->location, relocated, notice);
  notice.has_news =
      changed_floor || notice.started != MoverId::none || notice.owner != EntityId::none;
  if (notice.has_news || notice.from != notice.to) announce(notice);
}

void Publisher::note_motion(Published& entity, const Ground& ground, Notice& notice) {
  const Pose pose = to_pose(ground);
  if (pose == to_pose(std::get<Ground>(entity.location)) && notice.to == entity.spot) return;
  if (entity.mover == MoverId::none) {
    notice.started = movers_.add(entity.id, pose);
    cache_.set_mover(entity, notice.started);
  }
  movers_.move(entity.mover, pose, notice.to);
  entity.location = ground;
  entity.has_moved = true;  // A record must never carry an older pose than motion sent before it.
}

void Publisher::note_record(Published& entity, const Location& location, bool relocated,
                            Notice& notice) {
  world_.bundle(entity.id, Audience::everyone, state_);
  Record& patch = record_;
  patch.id = entity.id;
  patch.type.reset();
  patch.location.reset();
  find_differences(entity.state, state_, patch.changes);
  notice.former_owner = entity.exposure().owner;
  if (relocated) {
    stop(entity);
    patch.location = entity.location = location;
    entity.holder = holder_of(location);
    cache_.set_priority(entity.id, priority_for(world_, entity));
    notice.priority = std::min(notice.priority, cache_.priority_of(entity.id));
  }
  if (relocated || entity.holder != EntityId::none)
    entity.set_exposure(exposure_of(world_, entity.id));
  notice.owner = entity.exposure().owner;
  notice.container = entity.exposure().container;
  if (!relocated && patch.changes.empty()) return;
  notice.patch = keep(patch);
  if (!relocated && patch.changes.entries().size() == 1)
    notice.only_key = patch.changes.entries().front().key;
  entity.state = state_;
  encoder_.renew_whole(world_, entity);
}

void Publisher::stop(Published& entity) {
  if (entity.mover == MoverId::none) return;
  movers_.retire(entity.mover);
  cache_.set_mover(entity, MoverId::none);
}

void Publisher::withdraw(EntityId id) {
  if (Published* entity = cache_.find(id)) {
    stop(*entity);
    cache_.remove(id);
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

// By rising id, as the cache's order must not depend on the number of threads.
void Publisher::absorb(std::span<CacheOverlay* const> overlays) {
  for (CacheOverlay* overlay : overlays) {
    for (const InterestArea& area : overlay->areas_) cache_.mark(area, tick());
    overlay->areas_.clear();
    auto& added = overlay->added_;
    for (auto entry = added.begin(); entry != added.end(); ++entry)
      fresh_.push_back(std::move(entry.value()));
    // Emptying a table costs its whole size, which a crowd that joins makes large.
    constexpr std::size_t ample = 256;
    if (added.bucket_count() > ample) added = std::remove_reference_t<decltype(added)>();
    added.clear();
  }
  std::ranges::sort(fresh_, {}, [](const NewlyPublished& fresh) { return fresh.entity->id; });
  for (NewlyPublished& fresh : fresh_) {
    if (cache_.find(fresh.entity->id) == nullptr) cache_.add(std::move(fresh));
  }
  clear_and_trim(fresh_);
}

}  // namespace patina
