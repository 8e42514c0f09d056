// Some of one client's tracks. What is due of each is as good as random, so they lie side by side,
// and are worked on with vector instructions and no branches.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "proto/wire/delta.hpp"
#include "server/replication/movers.hpp"

namespace patina {

// Each Tick32 stands for a mover's pose at the end of that tick.
class TrackGroup {
 public:
  static constexpr std::size_t size = tracks_per_word;
  // The first is as far as a usual screen shows, and the second the widest. Beyond the first,
  // motion is sent in every other tick. Beyond the second it is rough, and sent in every third:
  // the longest gap that a client can interpolate, though with no slack for a loss.
  static constexpr int full_rate_metres = 10;
  static constexpr int half_rate_metres = 16;

  template <class Value>
  using Each = std::array<Value, size>;

  // What the gathering half of a survey hands to the judging half. It is kept for its memory.
  struct Sightings {
    Each<int> squared_distance{};
    Each<Tick32> moved{};
    Each<Tick32> in_reach_since{};
  };

  struct Verdicts {
    TrackBits gone = 0;
    TrackBits unplaced = 0;
    TrackBits exact = 0;
    TrackBits rough = 0;
  };

  static constexpr TrackBits bit_of(std::size_t slot) { return TrackBits{1} << slot; }

  [[nodiscard]] TrackBits open() const { return open_; }
  // The others need a look only when the far ones have their turn.
  [[nodiscard]] TrackBits near() const { return near_; }
  [[nodiscard]] std::size_t first_free() const {
    return static_cast<std::size_t>(std::countr_one(open_));
  }
  // None while the track is free.
  [[nodiscard]] MoverId mover(std::size_t slot) const { return movers_[slot]; }
  [[nodiscard]] bool follows(MoverId mover) const;
  [[nodiscard]] Tick32 sent(std::size_t slot) const { return sent_[slot]; }
  // Whether the client is sure to get the last pose without more help.
  [[nodiscard]] bool is_settled(std::size_t slot, const Mover& now) const {
    return now.moved - certain_[slot] <= 0;
  }
  [[nodiscard]] bool can_nudge(std::size_t slot, const Mover& now) const {
    return (placed_ & bit_of(slot)) != 0 && certain_[slot] - now.in_reach_since >= 0;
  }

  // Records see to the poses up to `opened`.
  void take(std::size_t slot, MoverId mover, Tick32 opened);
  void release(std::size_t slot);
  void note_sent(TrackBits tracks, Tick32 tick32);
  // These two pass over a track that has gone to another mover since.
  void note_applied(TrackBits tracks, Tick32 tick32);
  void note_lost(TrackBits tracks, Tick32 tick32);

  // Looks at the tracks that are `due`, and copies their nudges.
  void gather(TrackBits due, const Movers& movers, InterestArea area, Sightings& seen,
              std::span<Nudge, size> nudges) const;
  Verdicts judge(TrackBits due, const Sightings& seen, InterestArea area, Tick32 now);

 private:
  TrackBits open_ = 0;
  TrackBits near_ = 0;
  TrackBits placed_ = 0;  // The client is known to have these.
  Each<MoverId> movers_{};
  Each<Tick32> sent_{};
  Each<Tick32> certain_{};  // The client holds this one or a later, or records see to it.
};

}  // namespace patina
