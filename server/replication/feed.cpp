#include "server/replication/feed.hpp"

#include "server/game/space/space.hpp"

namespace patina {

Feed::Feed(Publisher& publisher, EntityId avatar, int view_metres)
    : publisher_(publisher),
      avatar_(avatar),
      horizon_{nowhere, view_metres},
      knowledge_(publisher, motion_, avatar) {}

template <class Visit>
void Feed::each_only_in(const Horizon& in, const Horizon& out, const Visit& visit) const {
  publisher_.world().resource<Grid>().each_cell(
      in.from, in.reach(), [&](Spot corner, std::span<const Grid::Entry> entries) {
        if (out.covers_all(corner) || !in.covers_any(corner)) return;
        for (const auto& [id, spot] : entries) {
          if (in.covers(spot) && !out.covers(spot)) visit(id);
        }
      });
}

// What the client should see changes because an entity moved, which a notice tells against the old
// horizon, or because the horizon moved, which the grid tells. Both are judged by the new one.
void Feed::update() {
  const Horizon before = horizon_;
  horizon_.from = spot_of(whereabouts(publisher_.world(), avatar_).at);
  if (before.from != nowhere) {
    publisher_.each_notice(before, [&](const Notice& notice) { follow(notice, before); });
  }
  if (horizon_.from != before.from) {
    if (before.from != nowhere) {
      each_only_in(before, horizon_, [&](EntityId id) { knowledge_.hide(id); });
    }
    each_only_in(horizon_, before, [&](EntityId id) { knowledge_.show(id, next_sequence_); });
  }

  rested_.clear();
  motion_.survey(publisher_, rested_);
  for (const EntityId id : rested_) knowledge_.close_track(id);
  publisher_.each_cue(horizon_, [&](const auto& field) { cues_.add(publisher_.tick(), field); });
  cues_.drop_stale(publisher_.tick(), publisher_.world().rate());
}

void Feed::follow(const Notice& notice, const Horizon& before) {
  const bool was = before.covers(notice.from);
  if (was != before.covers(notice.to)) {
    if (horizon_.covers(notice.to)) knowledge_.show(notice.id, next_sequence_);
    if (!horizon_.covers(notice.to)) knowledge_.hide(notice.id);
  }
  if (was && notice.flags != 0) knowledge_.refresh(notice, next_sequence_);
}

// No kind of news can crowd out another: cues have a quarter, records at least a quarter of the
// rest, and each may use what the others leave.
std::string_view Feed::write(DeltaWriter& writer, DeltaHeader header, std::size_t limit) {
  header.sequence = next_sequence_++;
  header.tick = publisher_.tick();
  writer.start(header);
  motion_.write_own(writer, header.sequence, header.tick);
  cues_.write(writer, header.sequence, limit / 4);
  const std::size_t room = limit - std::min(writer.size(), limit);
  knowledge_.write(writer, header.sequence, limit - std::min(motion_.news_bytes(), room * 3 / 4),
                   horizon_);
  motion_.write(writer, header.sequence, limit, horizon_, header.tick);
  return writer.finish();
}

Result<> Feed::acknowledge(const Receipt& receipt) {
  if (receipt.newest > last_sent()) return fail("delta {} was never sent", receipt.newest);
  if (receipt.newest <= acknowledged_) return {};
  acknowledged_ = receipt.newest;
  knowledge_.resolve(receipt);
  motion_.resolve(receipt);
  cues_.resolve(receipt);
  return {};
}

}  // namespace patina
