// The published entities that have moved lately. What every client reads of them in every tick is
// worked out once, and packed small enough to stay in a cache.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "common/memory/prefetch.hpp"
#include "proto/wire/pose.hpp"
#include "server/replication/interest_area.hpp"
#include "server/replication/tick32.hpp"

namespace patina {

// `none` is a Mover too, and is nowhere, so that a loop need not test for it.
enum class MoverId : std::uint32_t { none };

struct Mover {
  Spot spot = nowhere;  // Nowhere once it is retired.
  Nudge nudge{};
  Tick32 moved{};
  // The nudge is right for a client that holds any pose from the end of this tick on.
  Tick32 in_reach_since{};
};

class Movers {
 public:
  // Every client looks at each of its movers at least this often.
  static constexpr int look_period_ticks = 3;

  [[nodiscard]] const Mover& operator[](MoverId mover) const { return movers_[raw(mover)]; }
  [[nodiscard]] EntityId id_of(MoverId mover) const { return histories_[raw(mover)].id; }
  [[nodiscard]] Pose pose_of(MoverId mover) const { return histories_[raw(mover)].pose; }
  void preload(MoverId mover) const { prefetch(&histories_[raw(mover)], sizeof(MoveHistory)); }

  // Call before each tick's moves. Gives those that have rested for longer than this.
  std::span<const EntityId> begin_tick(Tick32 now, Ticks rest_ticks);
  // For one that is about to `move` to that pose.
  MoverId add(EntityId id, Pose pose);
  void move(MoverId mover, Pose pose, Spot spot);
  // Its place is kept until every client has had a look.
  void retire(MoverId mover);

 private:
  static constexpr std::uint32_t max_samples = 8;
  static constexpr std::uint32_t steps_between_samples = Nudge::reach / max_samples + 1;

  struct PoseSample {
    Tick32 tick32{};
    std::uint32_t odometer = 0;
  };

  struct alignas(32) MoveHistory {
    EntityId id{};
    Pose pose{};
    // Rises by the steps of each move along its longer axis. It may wrap.
    std::uint32_t odometer = 0;
    // A ring of the readings that are still within a nudge's reach.
    std::uint32_t oldest = 0;
    std::uint32_t end = 1;
    std::array<PoseSample, max_samples> samples{};

    PoseSample& sample(std::uint32_t number) { return samples[number % max_samples]; }
  };

  Tick32 now_{};
  std::vector<Mover> movers_{Mover{}};
  std::vector<MoveHistory> histories_{MoveHistory{}};
  std::vector<std::pair<Tick32, MoverId>> retired_;
  std::vector<MoverId> free_;
  std::vector<EntityId> rested_;
};

}  // namespace patina
