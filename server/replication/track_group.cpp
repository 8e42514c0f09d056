#include "server/replication/track_group.hpp"

#include "common/memory/bits.hpp"

namespace patina {
namespace {

// From a table, as a loop with a shift by `slot` would not compile to vector instructions.
TrackBits bit_if(bool condition, std::size_t slot) {
  static constexpr auto bits = [] {
    TrackGroup::Each<TrackBits> table{};
    for (std::size_t bit = 0; bit < table.size(); ++bit) table[bit] = TrackGroup::bit_of(bit);
    return table;
  }();
  return bits[slot] & -TrackBits{condition};
}

// Up to two, as for a placement. They cost less one by one than a pass over the group does.
bool are_few(TrackBits tracks) {
  tracks &= tracks - 1;
  return (tracks & (tracks - 1)) == 0;
}

}  // namespace

// A count compiles to vector instructions, and a search does not.
bool TrackGroup::follows(MoverId mover) const {
  unsigned same = 0;
  for (const MoverId other : movers_) same += unsigned{other == mover};
  return same > 0;
}

void TrackGroup::take(std::size_t slot, MoverId mover, Tick32 opened) {
  open_ |= bit_of(slot);
  near_ |= bit_of(slot);
  placed_ &= ~bit_of(slot);
  movers_[slot] = mover;
  sent_[slot] = certain_[slot] = opened;
}

void TrackGroup::release(std::size_t slot) {
  open_ &= ~bit_of(slot);
  near_ &= ~bit_of(slot);
  movers_[slot] = MoverId::none;
}

void TrackGroup::note_sent(TrackBits tracks, Tick32 tick32) {
  if (are_few(tracks)) return each_bit(tracks, 0, [&](std::size_t slot) { sent_[slot] = tick32; });
  for (std::size_t slot = 0; slot < size; ++slot)
    sent_[slot] = (tracks & bit_if(true, slot)) != 0 ? tick32 : sent_[slot];
}

void TrackGroup::note_applied(TrackBits tracks, Tick32 tick32) {
  if (are_few(tracks)) {
    return each_bit(tracks, 0, [&](std::size_t slot) {
      if (tick32 - certain_[slot] <= 0) return;
      certain_[slot] = tick32;
      placed_ |= bit_of(slot);
    });
  }
  TrackBits confirmed = 0;
  for (std::size_t slot = 0; slot < size; ++slot) {
    const TrackBits bit = tracks & bit_if(tick32 - certain_[slot] > 0, slot);
    certain_[slot] = bit != 0 ? tick32 : certain_[slot];
    confirmed |= bit;
  }
  placed_ |= confirmed;
}

void TrackGroup::note_lost(TrackBits tracks, Tick32 tick32) {
  each_bit(tracks, 0, [&](std::size_t slot) {
    if (sent_[slot] == tick32) sent_[slot] = certain_[slot];
  });
}

void TrackGroup::gather(TrackBits due, const Movers& movers, InterestArea area, Sightings& seen,
                        std::span<Nudge, size> nudges) const {
  const Mover* const all = &movers[MoverId::none];
  each_bit(due, 0, [&](std::size_t slot) {
    const Mover& mover = all[raw(movers_[slot])];
    seen.squared_distance[slot] = area.squared_distance(mover.spot);
    seen.moved[slot] = mover.moved;
    seen.in_reach_since[slot] = mover.in_reach_since;
    nudges[slot] = mover.nudge;
  });
}

TrackGroup::Verdicts TrackGroup::judge(TrackBits due, const Sightings& seen, InterestArea area,
                                       Tick32 now) {
  if (due == 0) {
    near_ = 0;
    return {};
  }
  constexpr int full_rate = InterestArea::squared_limit_of(full_rate_metres);
  constexpr int half_rate = InterestArea::squared_limit_of(half_rate_metres);
  TrackBits gone = 0;
  TrackBits far = 0;
  TrackBits news = 0;
  TrackBits waiting = 0;
  TrackBits in_reach = 0;
  TrackBits moving = 0;
  for (std::size_t slot = 0; slot < size; ++slot) {
    const int squared = seen.squared_distance[slot];
    gone |= bit_if(squared > area.squared_limit(), slot);
    far |= bit_if(squared > half_rate, slot);
    news |= bit_if(seen.moved[slot] - sent_[slot] > 0, slot);
    waiting |= bit_if(now - sent_[slot] <= int{squared > full_rate}, slot);
    in_reach |= bit_if(certain_[slot] - seen.in_reach_since[slot] >= 0, slot);
    moving |= bit_if(seen.moved[slot] == now, slot);
  }
  news &= due & ~gone;
  in_reach &= placed_;
  // One that has just become far must not sit out this tick and the far ones' wait as well.
  near_ = (due & ~far) | (news & waiting);
  const TrackBits ready = news & ~waiting;
  return {.gone = due & gone,
          .unplaced = ready & ~in_reach,
          .exact = ready & in_reach & ~(far & moving),
          .rough = ready & in_reach & far & moving};
}

}  // namespace patina
