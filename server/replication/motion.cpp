#include "server/replication/motion.hpp"

#include <iterator>

#include "common/prefetch.hpp"
#include "server/replication/sift.hpp"

namespace patina {

void Motion::resolve(const Receipt& receipt) {
  std::size_t done = 0;
  const std::span<Line> lines(lines_);
  sent_.resolve(receipt, [&](const Sent sent, Fate fate) {
    for (const Track track : std::span(sent_tracks_).subspan(done, sent.count)) {
      // The track may have passed to another mover since.
      if (track >= lines.size() || sent.beat - lines[track].opened <= 0) continue;
      Line& line = lines[track];
      if (fate == Fate::applied) {
        line.confirmed = sent.beat;
      } else if (line.sent == sent.beat) {
        line.sent = line.certain();
      }
    }
    done += sent.count;
  });
  drop_oldest(sent_tracks_, static_cast<std::ptrdiff_t>(done));
}

// The lowest free number, as a delta has a bit for each up to the highest.
void Motion::open(MoverId mover, bool own, Beat opened) {
  // A count compiles to vector instructions, and a search does not.
  unsigned same = 0;
  for (const Line& line : lines_) same += unsigned{line.mover == mover};
  if (same > 0) return;

  std::size_t word = 0;
  while (word < marks_.size() && ~marks_[word].open == 0) ++word;
  if (word == marks_.size()) marks_.emplace_back();
  Marks& marks = marks_[word];
  const auto bit = static_cast<unsigned>(std::countr_one(marks.open));
  const std::size_t track = word * word_bits + bit;
  if (track == no_track) return;
  marks.open |= std::uint64_t{1} << bit;
  marks.near |= std::uint64_t{1} << bit;
  if (track == lines_.size()) lines_.emplace_back();
  lines_[track] = {mover, opened, opened, long_before(opened)};
  if (own) own_ = static_cast<Track>(track);
}

void Motion::release(Track track) {
  const std::uint64_t others = ~(std::uint64_t{1} << track % word_bits);
  marks_[track / word_bits].open &= others;
  marks_[track / word_bits].near &= others;
  lines_[track] = {};
  if (track == own_) own_ = no_track;
}

void Motion::forget(EntityId id) {
  for (std::size_t track = 0; track < lines_.size(); ++track) {
    if (movers_.id_of(lines_[track].mover) == id) release(static_cast<Track>(track));
  }
}

void Motion::follow_jump(const Horizon& horizon, Records& records) {
  far_due_ = true;
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    each_bit(marks_[word].open, word * word_bits, [&](std::size_t track) {
      if (!horizon.covers(movers_[lines_[track].mover].spot))
        close(static_cast<Track>(track), records);
    });
  }
}

// This is the hottest loop of a tick, so all that it needs is in locals.
void Motion::survey(const Horizon& horizon, Records& records) {
  constexpr int full_rate = Horizon::squared_limit_of(full_rate_metres);
  constexpr int half_rate = Horizon::squared_limit_of(half_rate_metres);
  if (agenda_.room.size() < 2 * lines_.size()) agenda_.room.resize(2 * lines_.size());
  TrackNudge* const first_exact = agenda_.room.data();
  TrackNudge* const first_rough = first_exact + lines_.size();
  TrackNudge* exact = first_exact;
  TrackNudge* rough = first_rough;
  agenda_.placements.clear();
  const Line* const lines = lines_.data();
  const Mover* const movers = &movers_[MoverId::none];
  const Horizon view = horizon;
  const Beat now = publisher_.beat();
  // The far ones go together, to share their list's overhead. The avatar spreads the clients.
  const std::uint64_t turn = raw(avatar_) + static_cast<std::uint64_t>(publisher_.tick());
  far_due_ = far_due_ || turn % Movers::look_period_ticks == 0;

  for (std::size_t word = 0; word < marks_.size(); ++word) {
    std::uint64_t due = far_due_ ? marks_[word].open : marks_[word].near;
    if (own_ / word_bits == word) due &= ~(std::uint64_t{1} << own_ % word_bits);
    std::uint64_t near = 0;
    std::uint64_t gone = 0;
    std::uint64_t unplaced = 0;
    for (; due != 0; due &= due - 1) {
      const std::uint64_t bit = due & -due;
      const auto track =
          static_cast<Track>(word * word_bits + static_cast<unsigned>(std::countr_zero(due)));
      const Line& line = lines[track];
      const Mover& mover = movers[raw(line.mover)];
      const int squared = view.squared_distance(mover.spot);
      near |= squared <= half_rate ? bit : 0;
      if (squared > view.squared_limit()) {
        gone |= bit;
      } else if (mover.moved - line.sent <= 0) {
        continue;
      } else if (now - line.sent <= int{squared > full_rate}) {
        // One that has just become far must not sit out this tick and the far ones' wait as well.
        near |= bit;
      } else if (!line.can_nudge(mover)) {
        unplaced |= bit;
      } else {
        TrackNudge& entry = squared > half_rate && mover.moved == now ? *rough++ : *exact++;
        entry.track = track;
        entry.nudge = mover.nudge;
      }
    }
    marks_[word].near = near;
    each_bit(gone, word * word_bits,
             [&](std::size_t track) { close(static_cast<Track>(track), records); });
    each_bit(unplaced, word * word_bits, [&](std::size_t track) {
      movers_.preload(lines[track].mover);
      agenda_.placements.push_back(static_cast<Track>(track));
    });
  }
  if (own_ != no_track && movers[raw(lines[own_].mover)].spot == nowhere) close(own_, records);
  agenda_.nudges.assign(first_exact, exact);
  agenda_.rough_nudges.assign(first_rough, rough);
  while (!lines_.empty() && lines_.back().mover == MoverId::none) lines_.pop_back();
}

void Motion::close(Track track, Records& records) {
  const Line line = lines_[track];
  const Mover& mover = movers_[line.mover];
  if (mover.spot == nowhere && !line.settled(mover)) {
    records.owe(movers_.id_of(line.mover), spot_of(to_ground(movers_.pose_of(line.mover)).at),
                track == own_);
  }
  release(track);
}

bool Motion::has_own_news() const {
  return own_ != no_track && movers_[lines_[own_].mover].moved - lines_[own_].sent > 0;
}

float Motion::urgency(Track track, const Horizon& horizon) const {
  const Line& line = lines_[track];
  return horizon.urgency(movers_[line.mover].spot, publisher_.beat() - line.sent);
}

// Prediction starts from the pose that comes with the last input applied, so the client's own is in
// every delta until it is confirmed.
void Motion::write(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                   const Horizon& horizon) {
  if (!agenda_.placements.empty()) write_placements(writer, sequence, limit, horizon);
  if (!agenda_.rough_nudges.empty()) write_rough_nudges(writer, sequence, limit);
  choose_nudges(limit - std::min(writer.size(), limit), horizon);
  far_due_ = !agenda_.nudges.empty() || !agenda_.placements.empty();
  std::vector<TrackNudge>& chosen = agenda_.chosen;
  if (own_ != no_track) {
    const Line& line = lines_[own_];
    const Mover& mover = movers_[line.mover];
    if (!line.settled(mover) && line.can_nudge(mover)) {
      chosen.insert(std::ranges::upper_bound(chosen, own_, {}, &TrackNudge::track),
                    {own_, mover.nudge});
    } else if (!line.settled(mover)) {
      place(writer, sequence, own_);
    }
  }
  writer.set_nudges(chosen);
  note_sent(chosen, sequence, publisher_.beat());
}

// When not all fits, they compete with the others as exact ones.
void Motion::write_rough_nudges(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  std::vector<TrackNudge>& rough = agenda_.rough_nudges;
  std::vector<TrackNudge>& exact = agenda_.nudges;
  writer.set_rough_nudges(rough);
  if (writer.size() <= limit &&
      DeltaWriter::nudges_fitting(limit - writer.size(), static_cast<Track>(lines_.size())) >=
          exact.size()) {
    // As if of the tick before, so that this tick's move stays news until it has been sent exactly.
    note_sent(rough, sequence, publisher_.beat() + -1);
  } else {
    writer.set_rough_nudges({});
    agenda_.chosen.clear();
    std::ranges::merge(exact, rough, std::back_inserter(agenda_.chosen), {}, &TrackNudge::track,
                       &TrackNudge::track);
    exact.swap(agenda_.chosen);
  }
  rough.clear();
}

void Motion::note_sent(std::span<const TrackNudge> nudges, Sequence sequence, Beat beat) {
  if (nudges.empty()) return;
  sent_tracks_.resize(sent_tracks_.size() + nudges.size());
  Track* noted = sent_tracks_.data() + sent_tracks_.size() - nudges.size();
  Line* const lines = lines_.data();
  for (const TrackNudge& nudge : nudges) lines[*noted++ = nudge.track].sent = beat;
  sent_.add({sequence, beat, static_cast<std::uint32_t>(nudges.size())});
}

// They have half of the room at least, or a mover that fell behind would never catch up.
void Motion::write_placements(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                              const Horizon& horizon) {
  std::vector<Track>& placements = agenda_.placements;
  const auto room = [&] { return limit - std::min(writer.size(), limit); };
  const std::size_t kept =
      std::min((agenda_.nudges.size() + agenda_.rough_nudges.size()) * nudge_bytes, room() / 2);
  if (room() < kept + placements.size() * DeltaWriter::max_placement_bytes) {
    std::ranges::sort(placements, {}, [&](Track track) { return urgency(track, horizon); });
  }
  for (; !placements.empty() && room() >= kept + DeltaWriter::max_placement_bytes;
       placements.pop_back()) {
    place(writer, sequence, placements.back());
  }
}

void Motion::choose_nudges(std::size_t bytes, const Horizon& horizon) {
  std::vector<TrackNudge>& nudges = agenda_.nudges;
  std::vector<TrackNudge>& chosen = agenda_.chosen;
  chosen.clear();
  if (nudges.empty()) return;
  const std::size_t count = DeltaWriter::nudges_fitting(bytes, nudges.back().track);
  if (count >= nudges.size()) return chosen.swap(nudges);

  // The least urgency that still fits, and then two lists that keep their order.
  std::vector<float>& ranks = agenda_.ranks;
  ranks.clear();
  for (const TrackNudge& due : nudges) ranks.push_back(urgency(due.track, horizon));
  const auto cut = ranks.begin() + static_cast<std::ptrdiff_t>(count);
  std::ranges::nth_element(ranks, cut, std::greater{});
  auto ties = std::count(ranks.begin(), cut, *cut);
  std::erase_if(nudges, [&](const TrackNudge& due) {
    const float rank = urgency(due.track, horizon);
    const bool fits = rank > *cut || (rank == *cut && ties-- > 0);
    if (fits) chosen.push_back(due);
    return fits;
  });
}

void Motion::place(DeltaWriter& writer, Sequence sequence, Track track) {
  const MoverId mover = lines_[track].mover;
  writer.add(Placement{track, movers_.id_of(mover), movers_.pose_of(mover)});
  note_sent(std::array{TrackNudge{track}}, sequence, publisher_.beat());
}

void Motion::prefetch_state() const {
  constexpr std::size_t usual_count = 40;
  prefetch(marks_);
  prefetch(lines_);
  prefetch(sent_.all());
  prefetch(sent_tracks_, usual_count);
}

}  // namespace patina
