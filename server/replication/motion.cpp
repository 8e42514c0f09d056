#include "server/replication/motion.hpp"

#include <algorithm>
#include <utility>

#include "common/memory/bits.hpp"

namespace patina {
namespace {

constexpr std::size_t group_size = TrackGroup::size;

void clear(Motion::TrackSet& set) {
  std::ranges::fill(set.words, 0);
  set.count = 0;
}

void append(Motion::TrackSet& set, TrackBits tracks) {
  set.words.push_back(tracks);
  set.count += count_bits(tracks);
}

template <class Visit>
void each_track(const Motion::TrackSet& set, const Visit& visit) {
  for (std::size_t word = 0; word < set.words.size(); ++word)
    each_bit(set.words[word], word * group_size, visit);
}

}  // namespace

void Motion::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (sent.group >= groups_.size()) return;
    TrackGroup& group = groups_[sent.group];
    fate == Fate::applied ? group.note_applied(sent.tracks, sent.tick32)
                          : group.note_lost(sent.tracks, sent.tick32);
  });
}

// The lowest free number, as a delta has a bit for each up to the highest.
void Motion::open(MoverId mover, bool own, Tick32 opened) {
  if (std::ranges::any_of(groups_, [=](const TrackGroup& group) { return group.follows(mover); }))
    return;
  std::size_t number = 0;
  while (number < groups_.size() && groups_[number].first_free() == group_size) ++number;
  if (number == groups_.size()) groups_.emplace_back();
  const std::size_t track = number * group_size + groups_[number].first_free();
  if (track == no_track) return;
  groups_[number].take(slot_of(track), mover, opened);
  if (own) own_ = static_cast<Track>(track);
}

void Motion::release(std::size_t track) {
  groups_[track / group_size].release(slot_of(track));
  if (track == own_) own_ = no_track;
}

void Motion::forget(EntityId id) {
  for (std::size_t track = 0; track < groups_.size() * group_size; ++track) {
    if (movers_.id_of(mover_on(track)) == id) release(track);
  }
}

void Motion::follow_jump(const InterestArea& area, Records& records) {
  far_due_ = true;
  for (std::size_t number = 0; number < groups_.size(); ++number) {
    each_bit(groups_[number].open(), number * group_size, [&](std::size_t track) {
      if (!area.covers(movers_[mover_on(track)].spot)) close(track, records);
    });
  }
}

void Motion::survey(const InterestArea& area, Records& records, News& news) {
  news_ = &news;
  for (TrackSet* set : {&news_->exact, &news_->rough}) {
    set->words.clear();
    set->count = 0;
  }
  news_->placements.clear();
  news_->nudges.resize(std::max(news_->nudges.size(), groups_.size() * group_size));
  // The far ones go together, to share their list's overhead. The avatar spreads the clients.
  const std::uint64_t turn = raw(avatar_) + static_cast<std::uint64_t>(publisher_.tick());
  far_due_ = far_due_ || turn % Movers::look_period_ticks == 0;

  for (std::size_t number = 0; number < groups_.size(); ++number) {
    TrackGroup& group = groups_[number];
    const std::size_t first = number * group_size;
    TrackBits due = far_due_ ? group.open() : group.near();
    if (own_ / group_size == number) due &= ~TrackGroup::bit_of(slot_of(own_));
    group.gather(due, movers_, area, news_->sightings,
                 std::span(news_->nudges).subspan(first).first<group_size>());
    const auto verdicts = group.judge(due, news_->sightings, area, publisher_.tick32());
    append(news_->exact, verdicts.exact);
    append(news_->rough, verdicts.rough);
    each_bit(verdicts.gone, first, [&](std::size_t track) { close(track, records); });
    each_bit(verdicts.unplaced, first, [&](std::size_t track) {
      movers_.preload(mover_on(track));
      news_->placements.push_back(static_cast<Track>(track));
    });
  }
  if (own_ != no_track && movers_[mover_on(own_)].spot == nowhere) close(own_, records);
  while (!groups_.empty() && groups_.back().open() == 0) groups_.pop_back();
}

void Motion::close(std::size_t track, Records& records) {
  const MoverId mover = mover_on(track);
  if (movers_[mover].spot == nowhere && !is_settled(track)) {
    records.queue_update(movers_.id_of(mover), spot_of(to_ground(movers_.pose_of(mover)).at),
                         track == own_);
  }
  release(track);
}

bool Motion::has_own_news() const {
  return own_ != no_track && movers_[mover_on(own_)].moved - group_of(own_).sent(slot_of(own_)) > 0;
}

float Motion::urgency(std::size_t track, const InterestArea& area) const {
  return area.urgency(movers_[mover_on(track)].spot,
                      publisher_.tick32() - group_of(track).sent(slot_of(track)));
}

std::size_t Motion::nudges_fitting(const DeltaWriter& writer, std::size_t limit) const {
  return DeltaWriter::nudges_fitting(limit - std::min(writer.size(), limit),
                                     static_cast<Track>(groups_.size() * group_size - 1));
}

// Prediction starts from the pose that comes with the last input applied, so the client's own is in
// every delta until it is confirmed.
void Motion::write(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                   const InterestArea& area) {
  if (!news_->placements.empty()) write_placements(writer, sequence, limit, area);
  if (news_->rough.count > 0) write_rough_nudges(writer, sequence, limit);
  choose_nudges(nudges_fitting(writer, limit), area);
  far_due_ = news_->exact.count > 0 || !news_->placements.empty();
  if (own_ != no_track && !is_settled(own_)) {
    if (const Mover& mover = movers_[mover_on(own_)];
        group_of(own_).can_nudge(slot_of(own_), mover)) {
      news_->chosen[own_ / group_size] |= TrackGroup::bit_of(slot_of(own_));
      news_->nudges[own_] = mover.nudge;
    } else {
      place(writer, sequence, own_);
    }
  }
  writer.set_nudges(news_->chosen, news_->nudges);
  note_sent(news_->chosen, sequence, publisher_.tick32());
}

// When not all fits, they compete with the others as exact ones.
void Motion::write_rough_nudges(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  TrackSet& rough = news_->rough;
  TrackSet& exact = news_->exact;
  writer.set_rough_nudges(rough.words, news_->nudges);
  if (writer.size() <= limit && nudges_fitting(writer, limit) >= exact.count) {
    // As if of the tick before, so that this tick's move stays news until it has been sent exactly.
    note_sent(rough.words, sequence, publisher_.tick32() + -1);
  } else {
    writer.set_rough_nudges({}, {});
    std::ranges::transform(exact.words, rough.words, exact.words.begin(), std::bit_or{});
    exact.count += rough.count;
  }
  clear(rough);
}

void Motion::note_sent(std::span<const TrackBits> tracks, Sequence sequence, Tick32 tick32) {
  for (std::uint32_t group = 0; group < tracks.size(); ++group) {
    if (tracks[group] != 0) note_sent({sequence, tick32, group, tracks[group]});
  }
}

void Motion::note_sent(const Sent& sent) {
  groups_[sent.group].note_sent(sent.tracks, sent.tick32);
  sent_.add(sent);
}

// They have half of the room at least, or a mover that fell behind would never catch up.
void Motion::write_placements(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                              const InterestArea& area) {
  std::vector<Track>& placements = news_->placements;
  const auto room = [&] { return limit - std::min(writer.size(), limit); };
  const std::size_t kept =
      std::min((news_->exact.count + news_->rough.count) * nudge_bytes, room() / 2);
  if (room() < kept + placements.size() * DeltaWriter::max_placement_bytes) {
    std::ranges::sort(placements, {}, [&](Track track) { return urgency(track, area); });
  }
  for (; !placements.empty() && room() >= kept + DeltaWriter::max_placement_bytes;
       placements.pop_back()) {
    place(writer, sequence, placements.back());
  }
}

// Moves up to so many from `exact` to `chosen`.
void Motion::choose_nudges(std::size_t count, const InterestArea& area) {
  TrackSet& exact = news_->exact;
  std::vector<TrackBits>& chosen = news_->chosen;
  chosen = exact.words;
  if (count >= exact.count) return clear(exact);

  // The least urgency that still fits.
  std::vector<float>& ranks = news_->ranks;
  ranks.clear();
  each_track(exact, [&](std::size_t track) { ranks.push_back(urgency(track, area)); });
  const auto cut = ranks.begin() + static_cast<std::ptrdiff_t>(count);
  std::ranges::nth_element(ranks, cut, std::greater{});
  auto ties = std::count(ranks.begin(), cut, *cut);
  each_track(exact, [&](std::size_t track) {
    const float rank = urgency(track, area);
    const bool fits = rank > *cut || (rank == *cut && ties-- > 0);
    (fits ? exact.words : chosen)[track / group_size] &= ~TrackGroup::bit_of(slot_of(track));
  });
  exact.count -= count;
}

void Motion::place(DeltaWriter& writer, Sequence sequence, Track track) {
  const MoverId mover = mover_on(track);
  writer.add(Placement{track, movers_.id_of(mover), movers_.pose_of(mover)});
  note_sent({sequence, publisher_.tick32(), static_cast<std::uint32_t>(track / group_size),
             TrackGroup::bit_of(slot_of(track))});
}

void Motion::list_state(PrefetchQueue& queue) const {
  constexpr std::size_t usual_count = 6;
  queue.add(sent_.all(), usual_count);
  queue.add(groups_);
}

}  // namespace patina
