#include "server/replication/motion.hpp"

#include "common/prefetch.hpp"
#include "server/replication/sieve.hpp"

namespace patina {

void Motion::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (sent.track >= lines_.size()) return;
    Line& line = lines_[sent.track];
    if (sent.sequence < line.opened_in) return;
    if (fate == Fate::applied) {
      line.placed = true;
      line.confirmed = sent.odometer;
    } else if (line.sent == sent.odometer) {
      line.must_send = true;
    }
  });
}

// The lowest free number, as those below 128 take one byte.
void Motion::open(MoverId mover, Sequence next_sequence) {
  if (std::ranges::find(lines_, mover, &Line::mover) != lines_.end()) return;
  const auto number = static_cast<std::size_t>(
      std::ranges::find(lines_, MoverId::none, &Line::mover) - lines_.begin());
  if (number == no_track) return;
  if (number == lines_.size()) lines_.emplace_back();
  lines_[number] = {.mover = mover, .opened_in = next_sequence};
  if (movers_[mover].id == avatar_) own_ = static_cast<Track>(number);
}

void Motion::forget(EntityId id) {
  for (Line& line : lines_) {
    if (line.mover != MoverId::none && movers_[line.mover].id == id) line = {};
  }
}

void Motion::survey(const Horizon& horizon, Tick tick, Records& records) {
  // The avatar spreads the clients over both ticks.
  const bool all_due = (raw(avatar_) + static_cast<std::uint64_t>(tick)) % 2 == 0;
  const Horizon due =
      all_due ? horizon : Horizon(horizon.from, std::min(full_rate_metres, horizon.reach() - 1));
  nudges_.clear();
  placements_.clear();
  nudged_ = placed_ = 0;
  thread_local Sieve<Track> notable;
  notable.clear();
  Track next = 0;
  notable.sift(lines_, [&](const Line& line, Track& kept) {
    kept = next++;
    if (line.mover == MoverId::none) return false;
    const Spot spot = movers_[line.mover].spot;
    return due.covers(spot) == horizon.covers(spot);  // Due, or gone.
  });

  for (const Track track : notable.kept()) {
    Line& line = lines_[track];
    const Mover& mover = movers_[line.mover];
    if (!horizon.covers(mover.spot)) {
      close(track, records);
    } else if (track != own_ && line.has_news(mover)) {
      if (line.can_nudge(mover)) {
        nudges_.push_back({track, nudge_to(mover.pose)});
      } else {
        placements_.push_back(track);
      }
      if (line.waited_ticks < std::numeric_limits<std::uint16_t>::max()) ++line.waited_ticks;
    }
  }
  while (!lines_.empty() && lines_.back().mover == MoverId::none) lines_.pop_back();
}

void Motion::close(Track track, Records& records) {
  const Line line = std::exchange(lines_[track], {});
  const Mover& mover = movers_[line.mover];
  if (mover.spot == nowhere && !line.settled(mover)) {
    records.owe(mover.id, spot_of(to_ground(mover.pose).at), track == own_);
  }
  if (track == own_) own_ = no_track;
}

void Motion::prioritise(const Horizon& horizon) {
  const auto urgency = [&](Track track) {
    return horizon.urgency(movers_[lines_[track].mover].spot, lines_[track].waited_ticks - 1);
  };
  std::ranges::sort(nudges_, std::greater{}, [&](TrackNudge due) { return urgency(due.track); });
  std::ranges::sort(placements_, std::greater{}, urgency);
}

bool Motion::has_own_news() const {
  if (own_ == no_track) return false;
  const Line& line = lines_[own_];
  return line.has_news(movers_[line.mover]);
}

void Motion::write_own(DeltaWriter& writer, Sequence sequence) {
  if (own_ == no_track) return;
  const Mover& mover = movers_[lines_[own_].mover];
  if (!lines_[own_].can_nudge(mover)) return place(writer, own_, sequence);
  const TrackNudge own{own_, nudge_to(mover.pose)};
  if (!lines_[own_].settled(mover)) nudge(writer, {&own, 1}, sequence);
}

// Placements have half of the room at least, or a mover that fell behind would never catch up.
void Motion::write(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  const auto room = [&] { return limit - std::min(writer.size(), limit); };
  const std::size_t kept = std::min((nudges_.size() - nudged_) * nudge_bytes, room() / 2);
  while (placed_ < placements_.size() && room() >= kept + DeltaWriter::max_placement_bytes) {
    place(writer, placements_[placed_++], sequence);
  }
  while (nudged_ < nudges_.size() && room() >= DeltaWriter::max_nudge_bytes) {
    const std::size_t count =
        std::min(nudges_.size() - nudged_, room() / DeltaWriter::max_nudge_bytes);
    nudge(writer, std::span(nudges_).subspan(nudged_, count), sequence);
    nudged_ += count;
  }
}

inline Motion::Sent Motion::note_sent(Track track, Sequence sequence) {
  Line& line = lines_[track];
  line.sent = movers_[line.mover].odometer;
  line.must_send = false;
  line.waited_ticks = 0;
  return {sequence, line.sent, track};
}

void Motion::place(DeltaWriter& writer, Track track, Sequence sequence) {
  const Mover& mover = movers_[lines_[track].mover];
  writer.add(Placement{track, mover.id, mover.pose});
  sent_.add(note_sent(track, sequence));
}

void Motion::nudge(DeltaWriter& writer, std::span<const TrackNudge> nudges, Sequence sequence) {
  writer.add(nudges);
  Sent* sent = sent_.add_blanks(nudges.size());
  for (const TrackNudge& due : nudges) *sent++ = note_sent(due.track, sequence);
}

void Motion::prefetch_state() const {
  prefetch(lines_);
  prefetch(nudges_);
  prefetch(placements_);
  prefetch(sent_.all());
}

}  // namespace patina
