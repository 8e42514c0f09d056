#include "server/replication/feed.hpp"

#include "common/prefetch.hpp"
#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

// Adds what is on the ground within one horizon and not within the other.
void find_only_in(const Grid& grid, const Horizon& in, const Horizon& out,
                  std::vector<EntityId>& ids) {
  thread_local std::vector<std::span<const Grid::Entry>> cells;
  cells.clear();
  grid.each_cell(in.from, in.reach(), [&](Spot corner, const auto& entries) {
    if (out.covers_all(corner) || !in.covers_any(corner)) return;
    cells.emplace_back(entries);
    prefetch(entries);
  });
  for (const auto entries : cells) {
    // Without a branch, which would be unpredictable here.
    std::size_t count = ids.size();
    ids.resize(count + entries.size());
    for (const auto& [id, spot] : entries) {
      ids[count] = id;
      count += static_cast<std::size_t>(in.covers(spot) > out.covers(spot));
    }
    ids.resize(count);
  }
}

}  // namespace

Feed::Feed(Publisher& publisher, EntityId avatar, int view_metres)
    : publisher_(publisher),
      avatar_(avatar),
      horizon_{nowhere, view_metres},
      records_(publisher, avatar),
      motion_(publisher.movers(), avatar) {}

// Only the newest is kept, as it repeats the earlier ones.
Result<> Feed::acknowledge(const Receipt& receipt) {
  if (receipt.newest > last_sent()) return fail("delta {} was never sent", receipt.newest);
  if (receipt.newest > receipt_.newest) receipt_ = receipt;
  return {};
}

// What the client should see changes because an entity moved, which a notice tells against the old
// horizon, or because the horizon moved, which the grid tells.
void Feed::update(Vec2 at, std::size_t budget_bytes) {
  const bool fell_short = records_.has_news() || motion_.has_others_news();
  records_.resolve(receipt_);
  motion_.resolve(receipt_);
  cues_.resolve(receipt_);

  const Tick tick = publisher_.tick();
  const Horizon before = std::exchange(horizon_, {spot_of(at), horizon_.metres});
  publisher_.shelf().mark(horizon_, tick);
  if (before.from != nowhere) {
    publisher_.each_notice(before, [&](const Notice& notice) { follow(notice, before); });
  }
  if (horizon_.from != before.from) cross(before);
  motion_.survey(horizon_, records_);
  publisher_.each_cue(horizon_, [&](std::string_view field) { cues_.add(tick, field); });
  cues_.drop_stale(tick, publisher_.world().rate());

  if (fell_short || records_.news_bytes() + motion_.news_bytes() > budget_bytes / 2) {
    records_.prioritise(horizon_, budget_bytes);
    motion_.prioritise(horizon_);
  }
}

void Feed::follow(const Notice& notice, const Horizon& before) {
  const bool was_seen = before.covers(notice.from);
  const bool is_seen = horizon_.covers(notice.to);
  if (was_seen && is_seen) {
    if (notice.started != MoverId::none) motion_.open(notice.started, next_sequence_);
    if (notice.owner == avatar_ || notice.former_owner == avatar_) {
      records_.owe(notice.id, notice.to, true);
    } else if (notice.patch.size > 0) {
      records_.owe_patch(notice);
    }
  } else if (was_seen != before.covers(notice.to)) {
    if (is_seen) show(notice.id, notice.to);
    if (was_seen) hide(notice.id, notice.from);
  }
}

void Feed::cross(const Horizon& before) {
  thread_local std::vector<EntityId> ids;
  ids.clear();
  const Grid& grid = publisher_.world().resource<Grid>();
  if (before.from != nowhere) find_only_in(grid, before, horizon_, ids);
  const std::size_t leaving = ids.size();
  find_only_in(grid, horizon_, before, ids);

  Shelf& shelf = publisher_.shelf();
  shelf.preload(ids);
  for (const EntityId id : std::span(ids).first(leaving)) hide(id, shelf.spot_of(shelf.find(id)));
  for (const EntityId id : std::span(ids).subspan(leaving)) show(id, publisher_.publish(id).spot);
}

void Feed::show(EntityId id, Spot spot) {
  const Published& entity = publisher_.publish(id);
  records_.owe(id, spot, id == avatar_ || entity.holder == avatar_);
  if (entity.mover != MoverId::none) motion_.open(entity.mover, next_sequence_);
  if (!entity.has_inventory) return;
  const auto items = carried_by(publisher_.world(), id);
  publisher_.shelf().preload(items);
  for (const EntityId item : items) show(item, spot);
}

void Feed::hide(EntityId id, Spot spot) {
  records_.owe(id, spot);
  const Published* entity = publisher_.shelf().find(id);
  if (entity != nullptr && !entity->has_inventory) return;
  const auto items = carried_by(publisher_.world(), id);
  publisher_.shelf().preload(items);
  for (const EntityId item : items) hide(item, spot);
}

// No kind of news can crowd out another: cues have a quarter, records at least a quarter of the
// rest, and each may use what the others leave.
std::string_view Feed::write(DeltaWriter& writer, DeltaHeader header, std::size_t limit) {
  header.sequence = next_sequence_++;
  header.tick = publisher_.tick();
  writer.start(header);
  motion_.write_own(writer, header.sequence);
  cues_.write(writer, header.sequence, limit / 4);
  const std::size_t room = limit - std::min(writer.size(), limit);
  records_.write(writer, header.sequence, limit - std::min(motion_.news_bytes(), room * 3 / 4),
                 horizon_);
  motion_.write(writer, header.sequence, limit);
  return writer.finish();
}

void Feed::prefetch_state() const {
  records_.prefetch_state();
  motion_.prefetch_state();
  cues_.prefetch_state();
}

}  // namespace patina
