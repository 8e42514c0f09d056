// Where a bot walks: in straight lines between goals that it can see, never far from its home.
#pragma once

#include <optional>

#include "common/location.hpp"
#include "common/random.hpp"
#include "common/space/tile_map.hpp"
#include "common/tick.hpp"

namespace patina {

class Route {
 public:
  // Metres from home. Staying near keeps a crowd as dense as it started.
  static constexpr double range = 20;

  // The direction to walk in for this tick. Home is the first place given, or the end of a
  // teleport.
  Vec2 heading(const TileMap& map, const Ground& body, TickRate rate, Random& random);

  [[nodiscard]] bool in_range(Vec2 place) const {
    return home_ && distance_squared(place, *home_) <= range * range;
  }
  // Makes `place` the goal, until the bot is there or gets stuck.
  void fetch(Vec2 place);
  [[nodiscard]] bool fetching() const { return fetching_; }

  [[nodiscard]] bool stuck() const { return ticks_without_gain_ > 2; }

 private:
  [[nodiscard]] Vec2 next_goal(const TileMap& map, const Ground& body, Random& random) const;
  void set_goal(Vec2 place);

  std::optional<Vec2> home_;
  Vec2 goal_;
  bool fetching_ = false;
  double least_gap_ = 0;  // The nearest that the bot has come to the goal.
  Ticks ticks_without_gain_ = 0;
};

}  // namespace patina
