#include "server/replication/motion.hpp"

#include <iterator>

#include "server/replication/sift.hpp"

namespace patina {
namespace {

// Through a table, as a loop with a shift by `slot` would not compile to vector instructions.
std::uint32_t bit_if(bool condition, std::size_t slot) {
  static constexpr auto bits = [] {
    std::array<std::uint32_t, 32> table{};
    for (std::size_t bit = 0; bit < table.size(); ++bit) table[bit] = 1U << bit;
    return table;
  }();
  return bits[slot] & -std::uint32_t{condition};
}

}  // namespace

void Motion::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [&](const Sent sent, Fate fate) {
    if (sent.group >= groups_.size()) return;
    Group& group = groups_[sent.group];
    // A track may have passed to another mover since.
    const auto is_same = [&](std::size_t slot) { return sent.beat - group.opened[slot] > 0; };
    if (fate == Fate::applied) {
      for (std::size_t slot = 0; slot < group_size; ++slot) {
        const Bits confirms = sent.tracks & bit_if(is_same(slot), slot);
        group.confirmed[slot] = confirms != 0 ? sent.beat : group.confirmed[slot];
      }
    } else {
      each_bit(sent.tracks, 0, [&](std::size_t slot) {
        if (is_same(slot) && group.sent[slot] == sent.beat) group.sent[slot] = group.certain(slot);
      });
    }
  });
}

// The lowest free number, as a delta has a bit for each up to the highest.
void Motion::open(MoverId mover, bool own, Beat opened) {
  // A count compiles to vector instructions, and a search does not.
  unsigned same = 0;
  for (const Group& group : groups_) {
    for (const MoverId other : group.movers) same += unsigned{other == mover};
  }
  if (same > 0) return;

  std::size_t number = 0;
  while (number < groups_.size() && ~groups_[number].open == 0) ++number;
  if (number == groups_.size()) groups_.emplace_back();
  Group& group = groups_[number];
  const auto slot = static_cast<std::size_t>(std::countr_one(group.open));
  const std::size_t track = number * group_size + slot;
  if (track == no_track) return;
  group.open |= bit_of(slot);
  group.near |= bit_of(slot);
  group.movers[slot] = mover;
  group.opened[slot] = group.sent[slot] = opened;
  group.confirmed[slot] = long_before(opened);
  if (own) own_ = static_cast<Track>(track);
}

void Motion::release(Track track) {
  Group& group = groups_[track / group_size];
  group.open &= ~bit_of(track);
  group.near &= ~bit_of(track);
  group.movers[track % group_size] = MoverId::none;
  if (track == own_) own_ = no_track;
}

void Motion::forget(EntityId id) {
  for (std::size_t track = 0; track < groups_.size() * group_size; ++track) {
    if (movers_.id_of(of(track, &Group::movers)) == id) release(static_cast<Track>(track));
  }
}

void Motion::follow_jump(const Horizon& horizon, Records& records) {
  far_due_ = true;
  for (std::size_t number = 0; number < groups_.size(); ++number) {
    each_bit(groups_[number].open, number * group_size, [&](std::size_t open) {
      const auto track = static_cast<Track>(open);
      if (!horizon.covers(mover_on(track).spot)) close(track, records);
    });
  }
}

// The hottest code of a tick. Each answer is as good as random, so nothing branches on one.
Motion::Verdicts Motion::judge(const Group& group, Bits due, Horizon horizon) const {
  constexpr int full_rate = Horizon::squared_limit_of(full_rate_metres);
  constexpr int half_rate = Horizon::squared_limit_of(half_rate_metres);
  Each<int> squared{};
  Each<Beat> moved{};
  Each<Beat> in_reach_since{};
  each_bit(due, 0, [&](std::size_t slot) {
    const Mover& mover = movers_[group.movers[slot]];
    squared[slot] = horizon.squared_distance(mover.spot);
    moved[slot] = mover.moved;
    in_reach_since[slot] = mover.in_reach_since;
  });

  const Beat now = publisher_.beat();
  Bits gone = 0;
  Bits far = 0;
  Bits news = 0;
  Bits waiting = 0;
  Bits in_reach = 0;
  Bits moving = 0;
  for (std::size_t slot = 0; slot < group_size; ++slot) {
    gone |= bit_if(squared[slot] > horizon.squared_limit(), slot);
    far |= bit_if(squared[slot] > half_rate, slot);
    news |= bit_if(moved[slot] - group.sent[slot] > 0, slot);
    waiting |= bit_if(now - group.sent[slot] <= int{squared[slot] > full_rate}, slot);
    in_reach |= bit_if(group.confirmed[slot] - in_reach_since[slot] >= 0, slot);
    moving |= bit_if(moved[slot] == now, slot);
  }
  news &= due & ~gone;
  const Bits ready = news & ~waiting;
  // One that has just become far must not sit out this tick and the far ones' wait as well.
  return {.near = (due & ~far) | (news & waiting),
          .gone = due & gone,
          .unplaced = ready & ~in_reach,
          .exact = ready & in_reach & ~(far & moving),
          .rough = ready & in_reach & far & moving};
}

void Motion::survey(const Horizon& horizon, Records& records) {
  agenda_.nudges.clear();
  agenda_.rough_nudges.clear();
  agenda_.placements.clear();
  // The far ones go together, to share their list's overhead. The avatar spreads the clients.
  const std::uint64_t turn = raw(avatar_) + static_cast<std::uint64_t>(publisher_.tick());
  far_due_ = far_due_ || turn % Movers::look_period_ticks == 0;

  for (std::size_t number = 0; number < groups_.size(); ++number) {
    Group& group = groups_[number];
    const std::size_t first = number * group_size;
    Bits due = far_due_ ? group.open : group.near;
    if (own_ / group_size == number) due &= ~bit_of(own_);
    const Verdicts verdicts = judge(group, due, horizon);
    group.near = verdicts.near;
    const auto list = [&](Bits tracks, std::vector<TrackNudge>& nudges) {
      each_bit(tracks, 0, [&](std::size_t slot) {
        TrackNudge& entry = nudges.emplace_back();
        entry.track = static_cast<Track>(first + slot);
        entry.nudge = movers_[group.movers[slot]].nudge;
      });
    };
    list(verdicts.exact, agenda_.nudges);
    list(verdicts.rough, agenda_.rough_nudges);
    each_bit(verdicts.gone, first,
             [&](std::size_t track) { close(static_cast<Track>(track), records); });
    each_bit(verdicts.unplaced, 0, [&](std::size_t slot) {
      movers_.preload(group.movers[slot]);
      agenda_.placements.push_back(static_cast<Track>(first + slot));
    });
  }
  if (own_ != no_track && mover_on(own_).spot == nowhere) close(own_, records);
  while (!groups_.empty() && groups_.back().open == 0) groups_.pop_back();
}

void Motion::close(Track track, Records& records) {
  if (mover_on(track).spot == nowhere && !is_settled(track)) {
    const MoverId mover = of(track, &Group::movers);
    records.owe(movers_.id_of(mover), spot_of(to_ground(movers_.pose_of(mover)).at), track == own_);
  }
  release(track);
}

bool Motion::has_own_news() const {
  return own_ != no_track && mover_on(own_).moved - of(own_, &Group::sent) > 0;
}

float Motion::urgency(Track track, const Horizon& horizon) const {
  return horizon.urgency(mover_on(track).spot, publisher_.beat() - of(track, &Group::sent));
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
  if (own_ != no_track && !is_settled(own_)) {
    if (const Mover& mover = mover_on(own_); of(own_, &Group::confirmed) - mover.in_reach_since >= 0) {
      chosen.insert(std::ranges::upper_bound(chosen, own_, {}, &TrackNudge::track),
                    {own_, mover.nudge});
    } else {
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
  const auto highest = static_cast<Track>(groups_.size() * group_size - 1);
  if (writer.size() <= limit &&
      DeltaWriter::nudges_fitting(limit - writer.size(), highest) >= exact.size()) {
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
  for (auto next = nudges.begin(); next != nudges.end();) {
    const auto number = static_cast<std::uint32_t>(next->track / group_size);
    Group& group = groups_[number];
    Bits tracks = 0;
    for (; next != nudges.end() && next->track / group_size == number; ++next) {
      group.sent[next->track % group_size] = beat;
      tracks |= bit_of(next->track);
    }
    sent_.add({sequence, beat, number, tracks});
  }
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
  const MoverId mover = of(track, &Group::movers);
  writer.add(Placement{track, movers_.id_of(mover), movers_.pose_of(mover)});
  note_sent(std::array{TrackNudge{track}}, sequence, publisher_.beat());
}

void Motion::list_state(PrefetchQueue& queue) const {
  constexpr std::size_t usual_count = 6;
  queue.add(sent_.all(), usual_count);
  queue.add(groups_);
}

}  // namespace patina
