#include "server/game/health/targets.hpp"

#include "server/game/health/health.hpp"
#include "server/game/walking/pose_history.hpp"

namespace patina {

void find_targets(const Scope& scope, const Ground& place, double metres, double lag_ticks,
                  std::vector<Outline>& targets, const Lane& lane) {
  targets.clear();
  const auto& pose_history = scope.resource<PoseHistory>();
  const auto& bodies = scope.resource<Bodies>();
  const double then = static_cast<double>(scope.now()) - lag_ticks;
  const double strayed = pose_history.farthest_since(then);
  const double sought = metres + strayed;
  const double aside = lane.half_width + strayed + bodies.discs.widest_half;
  bodies.discs.each_near(place.at, sought, [&](EntityId id) {
    const Ground& now = *on_ground(scope, id);
    const Vec2 gap = now.at - place.at;
    if (std::max(std::abs(gap.x), std::abs(gap.y)) > sought + bodies.discs.widest_half) return;
    if (std::abs(gap.x * lane.direction.y - gap.y * lane.direction.x) > aside) return;
    if (is_dead(scope, id)) return;
    const Ground ground = pose_history.rewound(id, now, then);
    if (ground.floor == place.floor) {
      targets.push_back(Outline::of(id, ground, scope.part<Body>(id)->half, true));
    }
  });
  bodies.boxes.each_near(place.at, metres, [&](EntityId id) {
    if (on_ground(scope, id)->floor == place.floor && is_solid(scope, id))
      targets.push_back(outline_of(scope, id));
  });
  std::ranges::sort(targets, {}, &Outline::id);
}

}  // namespace patina
