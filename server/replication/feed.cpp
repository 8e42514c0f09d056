#include "server/replication/feed.hpp"

#include <limits>
#include <utility>

#include "server/game/exploring/exploring.hpp"
#include "server/game/items/inventory.hpp"
#include "server/replication/sift.hpp"

namespace patina {
namespace {

int first_hidden_floor_of(const World& world) {
  const Levels& levels = world.resource<OpenMap>().levels;
  return levels.hidden ? levels.first : MapSize::max_floors;
}

}  // namespace

Feed::Feed(Publisher& publisher, Workbench& workbench, EntityId avatar, Legacy legacy, int floor)
    : publisher_(publisher),
      workbench_(workbench),
      avatar_(avatar),
      horizon_{nowhere, view_metres_on(publisher.world(), floor)},
      first_hidden_floor_(first_hidden_floor_of(publisher.world())),
      veil_(floor >= first_hidden_floor_ ? std::make_unique<Veil>() : nullptr),
      next_sequence_(legacy.last_sent + 1),
      records_(publisher, avatar, horizon_, veil_.get(), workbench.updates),
      motion_(publisher, avatar, workbench.agenda),
      inherited_(std::move(legacy.held)) {}

Feed::Legacy Feed::legacy() const {
  Legacy legacy{last_sent(), inherited_};
  records_.list_unsettled(legacy.held);
  for (const EntityId id : publisher_.shelf().roster()) {
    if (has_in_view(id)) legacy.held.push_back(id);
  }
  return legacy;
}

// A last turn where it was, so that what has left the view in this tick is in the legacy too.
Feed::Legacy Feed::hand_over() {
  if (horizon_.from != nowhere)
    update({horizon_.from.x + 0.5, horizon_.from.y + 0.5}, std::numeric_limits<std::size_t>::max());
  return legacy();
}

bool Feed::has_in_view(EntityId id) const {
  if (veil_) return veil_->shows(id);
  const Shelf& shelf = publisher_.shelf();
  return horizon_.from != nowhere && horizon_.covers(shelf.spot_of(shelf.find(id)));
}

// All that is in view has just been shown anew.
void Feed::retract_legacy() {
  for (const EntityId id : std::exchange(inherited_, {})) {
    if (!has_in_view(id)) records_.owe_removal(id, publisher_.shelf().priority_of(id));
  }
}

// Only the newest is kept, as it repeats the earlier ones.
Result<> Feed::acknowledge(const Receipt& receipt) {
  if (receipt.newest > last_sent()) return fail("delta {} was never sent", receipt.newest);
  if (receipt.newest > receipt_.newest) receipt_ = receipt;
  return {};
}

// What the client should see changes because an entity moved, which a notice tells against the old
// horizon, or because the horizon moved, which the grid tells.
void Feed::update(Vec2 at, std::size_t budget_bytes) {
  workbench_.next_turn.ask_for_some();
  records_.resolve(receipt_);
  motion_.resolve(receipt_);
  cues_.resolve(receipt_);
  workbench_.next_turn.ask_for_some();

  const Beat now = publisher_.beat();
  const Horizon before = horizon_;
  horizon_.from = spot_of(at);
  if (horizon_.tiles_to(before.from) > 1) motion_.follow_jump(horizon_, records_);
  publisher_.shelf().mark(horizon_, publisher_.tick());
  if (veil_) {
    follow_veil(before);
  } else {
    follow_notices(before);
    if (horizon_.from != before.from) cross(before);
    workbench_.next_turn.ask_for_some();
    publisher_.each_cue(horizon_, [&](std::string_view cue, Spot, int) { cues_.add(now, cue); });
  }
  if (!inherited_.empty()) retract_legacy();
  workbench_.next_turn.ask_for_some();
  motion_.survey(horizon_, records_);
  workbench_.next_turn.ask_for_some();
  cues_.drop_stale(now, publisher_.world().rate());
  records_.finish_owing(records_.news_bytes() + motion_.news_bytes() <= budget_bytes / 2);
}

void Feed::follow_notices(const Horizon& before) {
  const auto matters = [before](const Four<Notice>& four) {
    const unsigned from = before.covers(four[&Notice::from]);
    const unsigned to = before.covers(four[&Notice::to]);
    const auto news = four[&Notice::has_news];
    const unsigned has_news =
        unsigned{news[0]} + 2 * unsigned{news[1]} + 4 * unsigned{news[2]} + 8 * unsigned{news[3]};
    return (from ^ to) | (from & has_news);
  };
  publisher_.each_notice_run(before, [&](std::span<const Notice> notices) {
    sift(notices, matters, [&](const Notice& notice) { follow(notice, before); });
  });
}

void Feed::follow(const Notice& notice, const Horizon& before) {
  const bool was_seen = before.covers(notice.from);
  const bool is_seen = horizon_.covers(notice.to);
  if (was_seen && is_seen) {
    pass_on(notice);
  } else if (was_seen != before.covers(notice.to)) {
    if (is_seen) show(notice.id, notice.to, publisher_.publish(notice.id).holder);
    if (was_seen) hide(notice.id, notice.priority);
  }
}

// For an entity that was in view, and still is.
void Feed::pass_on(const Notice& notice) {
  if (notice.started != MoverId::none) motion_.open_at_start(notice.started, notice.id == avatar_);
  if (notice.owner == avatar_ || notice.former_owner == avatar_) {
    records_.owe(notice.id, notice.to, true);
  } else if (notice.patch.size > 0) {
    records_.owe_patch(notice);
  }
}

void Feed::follow_veil(const Horizon& before) {
  const World& world = publisher_.world();
  veil_->lift(publisher_, avatar_, before, horizon_);
  publisher_.each_notice_run(horizon_, [&](std::span<const Notice> notices) {
    for (const Notice& notice : notices) {
      if (notice.has_news && veil_->still_shows(notice.id)) pass_on(notice);
    }
  });
  for (const Veil::Seen& seen : veil_->leaving()) {
    records_.owe_removal(seen.id, seen.priority);
    motion_.forget(seen.id);
  }
  for (const Veil::Seen& seen : veil_->entering())
    show(seen.id, seen.spot, publisher_.publish(seen.id).holder);
  const Knowledge known(world, avatar_);
  const int level = whereabouts(world, avatar_).floor;
  publisher_.each_cue(horizon_, [&](std::string_view cue, Spot spot, int floor) {
    if (floor == level && known.has(spot.x, spot.y, floor)) cues_.add(publisher_.beat(), cue);
  });
}

void Feed::cross(const Horizon& before) {
  Crossing& crossing = workbench_.crossing;
  crossing.find(publisher_.world().resource<Grid>(), before, horizon_);
  const Shelf& shelf = publisher_.shelf();
  const Store& inventories = publisher_.world().store_of<Inventory>();
  const auto ask_for_inventory = [&](EntityId id) {
    if (shelf.may_carry(id)) inventories.prefetch_component(id);
  };
  for (const auto& [id, spot] : crossing.leaving()) ask_for_inventory(id);
  for (const auto& [id, spot] : crossing.entering()) {
    shelf.prefetch_slot(id);
    ask_for_inventory(id);
  }
  for (const auto& [id, spot] : crossing.leaving()) hide(id, shelf.priority_of(id));
  for (const auto& [id, spot] : crossing.entering()) show(id, spot, EntityId::none);
}

void Feed::show(EntityId id, Spot spot, EntityId holder) {
  const Shelf& shelf = publisher_.shelf();
  if (!shelf.holds(id)) publisher_.publish(id);
  shelf.prefetch_entity(id);
  // What moves or is carried may be shown though it was in view, as may all after a reload.
  if (shelf.priority_of(id) == Priority::item && inherited_.empty()) {
    records_.owe_first_sight(id, spot);
  } else {
    records_.owe(id, spot, id == avatar_ || holder == avatar_);
  }
  if (const MoverId mover = shelf.mover_of(id); mover != MoverId::none)
    motion_.open_on_sight(mover, id == avatar_);
  // A veil lists what is carried by itself.
  if (veil_ || !shelf.may_carry(id)) return;
  for (const EntityId item : carried_by(publisher_.world(), id)) show(item, spot, id);
}

void Feed::hide(EntityId id, Priority priority) {
  const Shelf& shelf = publisher_.shelf();
  records_.owe_removal(id, priority);
  if (!shelf.may_carry(id)) return;
  for (const EntityId item : carried_by(publisher_.world(), id))
    hide(item, shelf.priority_of(item));
}

// No kind of news can crowd out another: cues have a quarter, records at least a quarter of the
// rest, and each may use what the others leave.
std::string_view Feed::write(DeltaWriter& writer, DeltaHeader header, std::size_t limit) {
  header.sequence = next_sequence_++;
  header.tick = publisher_.tick();
  writer.start(header);
  limit -= std::min(limit, DeltaWriter::max_placement_bytes);  // For the client's own motion.
  cues_.write(writer, header.sequence, limit / 4);
  const std::size_t room = limit - std::min(writer.size(), limit);
  const std::size_t for_motion =
      motion_.news_bytes() > 0 ? motion_.news_bytes() + DeltaWriter::max_placement_bytes : 0;
  records_.write(writer, header.sequence, limit - std::min(for_motion, room * 3 / 4));
  workbench_.next_turn.ask_for_some();
  motion_.write(writer, header.sequence, limit, horizon_);
  workbench_.next_turn.ask_for_some();
  return writer.finish();
}

void Feed::list_state(PrefetchQueue& queue) const {
  motion_.list_state(queue);
  records_.list_state(queue);
  cues_.list_state(queue);
}

}  // namespace patina
