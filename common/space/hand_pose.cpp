#include "common/space/hand_pose.hpp"

#include <algorithm>
#include <tuple>

namespace patina {
namespace {

constexpr double margin_metres = 0.06;
constexpr double scan_degrees = 10;
constexpr int scan_steps = 9;
constexpr int halvings = 8;

}  // namespace

HandPose hand_pose(const Terrain& terrain, const Ground& body, double length) {
  const auto along = [&](double turn) { return body.facing.turned(turn).direction(); };
  const auto contact = [&](double turn) {
    return terrain.first_contact(body.at, body.at + along(turn) * (length + margin_metres),
                                 body.floor);
  };
  const Vec2 ahead = along(0);
  const auto blocker = contact(0);
  if (!blocker) return {0, length, body.at + ahead * length, ahead};

  const double full = length + margin_metres;
  const Vec2 blocked = body.at + ahead * (blocker->share * full + margin_metres);
  const auto pose = [&](double turn, double reach) {
    const Vec2 tip = body.at + along(turn) * reach;
    return HandPose{turn, reach, tip, normalised(blocked - tip)};
  };
  double roomiest = 0;
  double most_room = blocker->share;
  for (int step = 1; step <= scan_steps; ++step) {
    double turn = step * scan_degrees;
    if (const auto other = contact(turn)) {
      if (other->share > most_room) std::tie(roomiest, most_room) = std::pair{turn, other->share};
      continue;
    }
    double span = scan_degrees;
    for (int halving = 0; halving < halvings; ++halving) {
      span /= 2;
      if (!contact(turn - span)) turn -= span;
    }
    return pose(turn, length);
  }
  // In a corner, the item is pulled back as well.
  return pose(roomiest, std::max(most_room * full - margin_metres, 0.0));
}

}  // namespace patina
