#include "server/game/walking/walking.hpp"

#include "common/movement.hpp"
#include "server/game/control/control.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"

namespace patina {
namespace {

void take_steps(Scope& scope) {
  const auto& map = scope.resource<TileMap>();
  for (const auto& [who, input] : scope.resource<Intents>().list) {
    const auto* walker = scope.find<Walker>(who);
    const Ground* from = on_ground(scope, who);
    if (walker == nullptr || from == nullptr) continue;
    const Ground to = walk(map, *from, input, {walker->speed, walker->radius}, scope.rate());
    if (to != *from) relocate(scope, who, to);
  }
}

void update_speed(World& world, const ConditionChanged& change) {
  if (!world.has<Walker>(change.id)) return;
  world.write<Walker>(change.id).speed = std::min(stat(world, change.id, "speed"), Gait::max_speed);
}

}  // namespace

void add_walking(Setup& setup) {
  setup.world.declare<Walker>();
  setup.world.observe<ConditionChanged>(update_speed);
  declare_stat(setup, "speed");
  setup.each_part("walker", [&](Type& type, const Reader& reader) {
    const Walker walker{reader["speed"].number({0, Gait::max_speed}),
                        reader["radius"].number({Gait::min_radius, Gait::max_radius}, 0.35)};
    set_base(type, "speed", walker.speed);
    setup.world.starts_with(type, walker);
  });
  setup.update.add({.name = "walking.step",
                    .sets = {sets::movement},
                    .access = Access().reads<Intents, Walker, TileMap>().writes<Place, Grid>(),
                    .run = take_steps});
}

}  // namespace patina
