#include "common/hand_pose.hpp"

#include <algorithm>

namespace patina {
namespace {

constexpr double margin_metres = 0.06;
constexpr double scan_degrees = 10;
constexpr int scan_steps = 17;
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

  const double room = blocker->share * (length + margin_metres);
  for (int step = 1; step <= scan_steps; ++step) {
    double clear = step * scan_degrees;
    if (contact(clear)) continue;
    double span = scan_degrees;
    for (int halving = 0; halving < halvings; ++halving) {
      span /= 2;
      if (!contact(clear - span)) clear -= span;
    }
    const Vec2 tip = body.at + along(clear) * length;
    return {clear, length, tip, normalised(body.at + ahead * (room + margin_metres) - tip)};
  }
  const double shortened = std::max(room - margin_metres, 0.0);
  return {0, shortened, body.at + ahead * shortened, ahead};
}

}  // namespace patina
