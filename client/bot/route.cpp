#include "client/bot/route.hpp"

#include <limits>

namespace patina {
namespace {

constexpr double arrival_metres = 0.5;
constexpr double stuck_seconds = 0.3;
// A goal keeps this far from the wall behind it.
constexpr double wall_margin_metres = 1;
constexpr int tries = 12;

}  // namespace

Vec2 Route::heading(const TileMap& map, const Ground& body, TickRate rate, Random& random) {
  if (!home_ || distance(body.at, *home_) > 2 * range) {
    home_ = body.at;
    set_goal(body.at);
  }
  const double gap = distance(body.at, goal_);
  if (gap < least_gap_ - 0.01) {
    least_gap_ = gap;
    ticks_without_gain_ = 0;
  }
  if (gap < arrival_metres || ++ticks_without_gain_ > 1 + rate.ticks(stuck_seconds)) {
    set_goal(next_goal(map, body, random));
  }
  return goal_ - body.at;
}

void Route::fetch(Vec2 place) {
  set_goal(place);
  fetching_ = true;
}

// Each try is shorter than the last, so that a small room offers a goal too.
Vec2 Route::next_goal(const TileMap& map, const Ground& body, Random& random) const {
  double reach = range;
  for (int tried = 0; tried < tries; ++tried, reach *= 0.8) {
    const Vec2 direction = Angle::from_degrees(random.between(0, 360)).direction();
    const Vec2 goal = body.at + direction * random.between(reach / 2, reach);
    if (in_range(goal) && map.clear_between(body.at, goal + direction * wall_margin_metres,
                                            body.floor, Height::feet)) {
      return goal;
    }
  }
  return *home_;
}

void Route::set_goal(Vec2 place) {
  goal_ = place;
  fetching_ = false;
  least_gap_ = std::numeric_limits<double>::infinity();
  ticks_without_gain_ = 0;
}

}  // namespace patina
