#include "server/replication/client_replicator.hpp"

#include <limits>
#include <utility>

#include "server/game/chests/chests.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/items/inventory.hpp"
#include "server/replication/filter.hpp"

namespace patina {
namespace {

int first_hidden_floor_of(const World& world) {
  const Levels& levels = world.resource<OpenMap>().levels;
  return levels.hidden ? levels.first : MapSize::max_floors;
}

}  // namespace

ClientReplicator::ClientReplicator(const Publisher& publisher, EntityId avatar, Handover handover,
                                   int floor)
    : publisher_(publisher),
      viewer_{avatar},
      area_{nowhere, view_metres_on(publisher.world(), floor)},
      first_hidden_floor_(first_hidden_floor_of(publisher.world())),
      fog_(floor >= first_hidden_floor_ ? std::make_unique<FogOfWar>() : nullptr),
      next_sequence_(handover.last_sent + 1),
      records_(publisher, viewer_, area_, fog_.get()),
      motion_(publisher, avatar),
      inherited_(std::move(handover.held)) {}

// All that is in one compartment has the same exposure.
template <class Visit>
void ClientReplicator::each_seen_in(EntityId holder, Viewer viewer, const Visit& visit) const {
  const World& world = publisher_.world();
  const std::span<const EntityId> all = carried_by(world, holder);
  if (all.empty()) return;
  const Capacity& capacity = *world.part<Capacity>(holder);
  if (capacity.hands && capacity.is_plain) return void(std::ranges::for_each(all, visit));
  for (const Compartment& compartment : capacity.compartments) {
    const std::span<const EntityId> items = items_in(world, holder, compartment);
    if (!items.empty() && viewer.may_see(exposure_at(world, {holder, compartment.first})))
      std::ranges::for_each(items, visit);
  }
}

ClientReplicator::Handover ClientReplicator::handover(const RosterGrid* roster) const {
  Handover handover{last_sent(), inherited_};
  records_.list_unsettled(handover.held);
  if (fog_) {
    fog_->list_shown(handover.held);
  } else if (roster != nullptr) {
    roster->list_seen(area_, viewer_, handover.held);
  } else {
    const CacheOverlay empty;
    for (const EntityId id : publisher_.cache().roster()) {
      if (has_in_view(id, empty)) handover.held.push_back(id);
    }
  }
  return handover;
}

// A last turn where it was, so that what has left the view in this tick is in the handover too.
ClientReplicator::Handover ClientReplicator::hand_over(Scratch& scratch) {
  if (area_.from != nowhere)
    update(scratch, {area_.from.x + 0.5, area_.from.y + 0.5},
           std::numeric_limits<std::size_t>::max());
  return handover();
}

bool ClientReplicator::has_in_view(EntityId id, const CacheOverlay& overlay) const {
  if (fog_) return fog_->shows(id);
  const Published* entity = overlay.find(publisher_.cache(), id);
  return area_.from != nowhere && area_.covers(overlay.spot_of(publisher_.cache(), entity)) &&
         viewer_.may_see(entity->exposure());
}

const Published& ClientReplicator::publish(EntityId id) {
  const Published* entity = publisher_.cache().find(id);
  return entity != nullptr ? *entity : *scratch_->overlay.publish(publisher_.world(), id).entity;
}

// All that is in view has just been shown anew.
void ClientReplicator::retract_handover() {
  for (const EntityId id : std::exchange(inherited_, {})) {
    if (!has_in_view(id, scratch_->overlay))
      records_.queue_removal(id, publisher_.cache().priority_of(id));
  }
}

// Only the newest is kept, as it repeats the earlier ones.
Result<> ClientReplicator::acknowledge(const Receipt& receipt) {
  if (receipt.newest > last_sent()) return fail("delta {} was never sent", receipt.newest);
  if (receipt.newest > receipt_.newest) receipt_ = receipt;
  return {};
}

// What the client should see changes because an entity moved, which a notice tells against the old
// interest area, or because the interest area moved, which the grid tells.
void ClientReplicator::update(Scratch& scratch, Vec2 at, std::size_t budget_bytes) {
  scratch_ = &scratch;
  scratch_->next_turn.ask_for_some();
  records_.resolve(receipt_);
  motion_.resolve(receipt_);
  cues_.resolve(receipt_);
  scratch_->next_turn.ask_for_some();

  const Tick32 now = publisher_.tick32();
  const InterestArea before = area_;
  area_.from = spot_of(at);
  if (area_.tiles_to(before.from) > 1) motion_.follow_jump(area_, records_);
  scratch_->overlay.mark(area_);
  const Viewer earlier = viewer_;
  viewer_.open_container = open_container_of(publisher_.world(), viewer_.avatar);
  if (fog_) {
    follow_fog(before, earlier);
  } else {
    follow_notices(before, earlier);
    if (viewer_.open_container != earlier.open_container) follow_container(earlier);
    if (area_.from != before.from) cross(before);
    scratch_->next_turn.ask_for_some();
    publisher_.each_cue(area_, [&](std::string_view cue, Spot, int) { cues_.add(now, cue); });
  }
  if (!inherited_.empty()) retract_handover();
  scratch_->next_turn.ask_for_some();
  motion_.survey(area_, records_, scratch_->motion);
  scratch_->next_turn.ask_for_some();
  cues_.drop_stale(now, publisher_.world().rate());
  records_.finish_queueing(records_.news_bytes() + motion_.news_bytes() <= budget_bytes / 2,
                           scratch_->updates);
}

void ClientReplicator::follow_notices(const InterestArea& before, Viewer earlier) {
  const auto matters = [before](const Four<Notice>& four) {
    const unsigned from = before.covers(four[&Notice::from]);
    const unsigned to = before.covers(four[&Notice::to]);
    const auto news = four[&Notice::has_news];
    const unsigned has_news =
        unsigned{news[0]} + 2 * unsigned{news[1]} + 4 * unsigned{news[2]} + 8 * unsigned{news[3]};
    return (from ^ to) | (from & has_news);
  };
  publisher_.each_notice_run(before, [&](std::span<const Notice> notices) {
    filter(notices, matters, [&](const Notice& notice) { follow(notice, before, earlier); });
  });
}

void ClientReplicator::follow(const Notice& notice, const InterestArea& before, Viewer earlier) {
  const bool could = earlier.may_see(notice.former_exposure());
  const bool can = viewer_.may_see(notice.exposure());
  const bool was_near = before.covers(notice.from);
  const bool was_seen = was_near && could;
  const bool is_seen = area_.covers(notice.to) && can;
  if (was_seen && is_seen) {
    pass_on(notice);
  } else if (was_near != before.covers(notice.to) || could != can) {
    if (is_seen) show(notice.id, notice.to, notice.owner);
    if (was_seen) hide(notice.id, notice.priority, earlier);
  }
}

// For what is in it now. What has just gone in or out has a notice.
void ClientReplicator::follow_container(Viewer earlier) {
  const World& world = publisher_.world();
  each_seen_in(earlier.open_container, earlier, [&](EntityId item) {
    if (!viewer_.may_see(exposure_of(world, item))) hide(item, Priority::stored, earlier);
  });
  const EntityId opened = viewer_.open_container;
  if (opened == EntityId::none) return;
  const Spot spot = spot_of(whereabouts(world, opened).at);
  // One has been sent all that is in one's own bags.
  if (!area_.covers(spot) || viewer_.owns(exposure_of(world, opened))) return;
  publish(opened);
  each_seen_in(opened, viewer_, [&](EntityId item) { show(item, spot, opened); });
}

// For an entity that was in view, and still is.
void ClientReplicator::pass_on(const Notice& notice) {
  if (notice.started != MoverId::none)
    motion_.open_at_start(notice.started, notice.id == viewer_.avatar);
  if (notice.owner == viewer_.avatar || notice.former_owner == viewer_.avatar) {
    records_.queue_update(notice.id, notice.to, notice.priority != Priority::stored);
  } else if (notice.patch.size > 0) {
    records_.queue_patch(notice);
  }
}

void ClientReplicator::follow_fog(const InterestArea& before, Viewer earlier) {
  const World& world = publisher_.world();
  fog_->update(publisher_, viewer_, earlier.open_container, before, area_);
  publisher_.each_notice_run(area_, [&](std::span<const Notice> notices) {
    for (const Notice& notice : notices) {
      if (notice.has_news && fog_->still_shows(notice.id)) pass_on(notice);
    }
  });
  for (const FogOfWar::Seen& seen : fog_->leaving()) {
    records_.queue_removal(seen.id, seen.priority);
    motion_.forget(seen.id);
  }
  for (const FogOfWar::Seen& seen : fog_->entering())
    show(seen.id, seen.spot, publish(seen.id).exposure().owner);
  const Knowledge known(world, viewer_.avatar);
  const int level = whereabouts(world, viewer_.avatar).floor;
  publisher_.each_cue(area_, [&](std::string_view cue, Spot spot, int floor) {
    if (floor == level && known.has(spot.x, spot.y, floor)) cues_.add(publisher_.tick32(), cue);
  });
}

bool ClientReplicator::look_ahead(Vec2 at, InterestDiff& diff, Crossing& found) const {
  InterestArea next = area_;
  next.from = spot_of(at);
  // A client that has no view yet may have no turn either.
  if (fog_ || area_.from == nowhere || next == area_) return false;
  diff.find(publisher_.world().resource<Grid>(), area_, next, found);
  return true;
}

const Crossing& ClientReplicator::crossing_from(const InterestArea& before) {
  const Crossing* foreseen = scratch_->foreseen;
  if (foreseen != nullptr && foreseen->before == before && foreseen->after == area_)
    return *foreseen;
  scratch_->diff.find(publisher_.world().resource<Grid>(), before, area_, scratch_->crossing);
  return scratch_->crossing;
}

void ClientReplicator::cross(const InterestArea& before) {
  const Crossing& crossing = crossing_from(before);
  const RecordCache& cache = publisher_.cache();
  const Store& inventories = publisher_.world().store_of<Inventory>();
  const auto ask_for_inventory = [&](EntityId id) {
    if (cache.may_carry(id)) inventories.prefetch_component(id);
  };
  for (const auto& [id, spot] : crossing.leaving) ask_for_inventory(id);
  for (const auto& [id, spot] : crossing.entering) {
    cache.prefetch_slot(id);
    ask_for_inventory(id);
  }
  for (const auto& [id, spot] : crossing.leaving) hide(id, cache.priority_of(id), viewer_);
  for (const auto& [id, spot] : crossing.entering) show(id, spot, EntityId::none);
}

void ClientReplicator::show(EntityId id, Spot spot, EntityId owner) {
  const RecordCache& cache = publisher_.cache();
  Priority priority = cache.priority_of(id);
  bool may_carry = cache.may_carry(id);
  if (cache.holds(id)) [[likely]] {
    cache.prefetch_entity(id);
    if (const MoverId mover = cache.mover_of(id); mover != MoverId::none)
      motion_.open_on_sight(mover, id == viewer_.avatar);
  } else {
    const NewlyPublished& fresh = scratch_->overlay.publish(publisher_.world(), id);
    priority = fresh.priority;
    may_carry = fresh.has_inventory;
  }
  // What moves or is carried may be shown though it was in view, as may all after a reload.
  if (priority == Priority::item && inherited_.empty()) {
    records_.queue_first_sight(id, spot);
  } else {
    // One's own bags and stashes may hold thousands, which must not delay a foe.
    const bool is_own =
        id == viewer_.avatar || (owner == viewer_.avatar && priority != Priority::stored);
    records_.queue_update(id, spot, is_own ? Priority::own : priority);
  }
  // The fog of war lists what is carried by itself.
  if (fog_ || !may_carry) return;
  each_seen_in(id, viewer_,
               [&](EntityId item) { show(item, spot, owner != EntityId::none ? owner : id); });
}

// What the viewer could see into until now, and no longer can, has notices of its own.
void ClientReplicator::hide(EntityId id, Priority priority, Viewer viewer) {
  const RecordCache& cache = publisher_.cache();
  records_.queue_removal(id, priority);
  if (!cache.may_carry(id)) return;
  each_seen_in(id, viewer, [&](EntityId item) { hide(item, cache.priority_of(item), viewer); });
}

// No kind of news can crowd out another: cues have a quarter, records at least a quarter of the
// rest, and each may use what the others leave.
std::string_view ClientReplicator::write(DeltaHeader header, std::size_t limit) {
  DeltaWriter& writer = scratch_->writer;
  header.sequence = next_sequence_++;
  header.tick = publisher_.tick();
  writer.start(header);
  limit -= std::min(limit, DeltaWriter::max_placement_bytes);  // For the client's own motion.
  cues_.write(writer, header.sequence, limit / 4);
  const std::size_t room = limit - std::min(writer.size(), limit);
  const std::size_t for_motion =
      motion_.news_bytes() > 0 ? motion_.news_bytes() + DeltaWriter::max_placement_bytes : 0;
  records_.write(writer, header.sequence, limit - std::min(for_motion, room * 3 / 4),
                 scratch_->overlay);
  scratch_->next_turn.ask_for_some();
  motion_.write(writer, header.sequence, limit, area_);
  scratch_->next_turn.ask_for_some();
  return writer.finish();
}

void ClientReplicator::list_state(PrefetchQueue& queue) const {
  motion_.list_state(queue);
  records_.list_state(queue);
  cues_.list_state(queue);
}

}  // namespace patina
