#include "server/game/health/targets.hpp"

#include "server/game/health/health.hpp"
#include "server/game/walking/footsteps.hpp"

namespace patina {

void find_targets(const Scope& scope, const Ground& place, double metres, double lag_ticks,
                  std::vector<Outline>& targets) {
  targets.clear();
  const auto& footsteps = scope.resource<Footsteps>();
  each_body_near(
      scope, place.at, metres + (lag_ticks > 0 ? footsteps.farthest() : 0), [&](EntityId id) {
        const Body& body = *scope.part<Body>(id);
        if (body.round ? is_dead(scope, id) : !is_solid(scope, id)) return;
        Ground ground = *on_ground(scope, id);
        if (body.round && lag_ticks > 0) {
          ground = footsteps.rewound(id, ground, static_cast<double>(scope.now()) - lag_ticks);
        }
        if (ground.floor == place.floor)
          targets.push_back(Outline::of(id, ground, body.half, body.round));
      });
  std::ranges::sort(targets, {}, &Outline::id);
}

}  // namespace patina
