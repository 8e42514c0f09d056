// Where walkers were in the last few ticks, so that an attack can be judged by what its maker saw.
#pragma once

#include <deque>
#include <vector>

#include "common/space/tile_map.hpp"
#include "proto/bundle.hpp"
#include "server/ecs/sparse_array.hpp"
#include "server/game/space/space.hpp"

namespace patina {

class PoseHistory {
 public:
  // Once in every tick, before its steps.
  void begin_tick(Tick tick, Ticks kept_ticks);
  void note(EntityId who, const Ground& from, const Ground& to, bool pushed);
  // For one who makes room for another, on top of its step and any push.
  void note_sidestep(EntityId who, const Ground& from, const Ground& to);
  // After them, and again after any more.
  void end_tick();
  // For one who has just been teleported: no rewind takes it back beyond this place.
  void start_afresh(EntityId who, const Ground& place);

  // Its place at the end of that tick, or between two. `now` is where it is.
  [[nodiscard]] Ground rewound(EntityId who, const Ground& now, double tick) const;
  // No walker has gone farther than this since then.
  [[nodiscard]] double farthest_since(double tick) const;

  // As a keepsake. Places are brought onto the map, as a recording may come from anyone.
  [[nodiscard]] std::vector<Bundle> pack() const;
  void unpack(const std::vector<Bundle>& packed, const TileMap& map, const Entities& entities);

 private:
  struct Step {
    EntityId who{};
    Ground from{};
  };

  struct Steps {
    Tick tick{};
    std::vector<Step> list{};  // By walker, and then in order.
    // By entity index, the walker's first in that list. What earlier ticks left here is not
    // cleared.
    SparseArray<std::uint32_t> firsts{};
    double longest_step = 0;
    double longest_push = 0;
    double longest_sidestep = 0;
  };

  static void index(Steps& steps);
  [[nodiscard]] Ground after(EntityId who, const Ground& now, Tick tick) const;

  std::deque<Steps> ticks_;  // Oldest first.
};

}  // namespace patina
