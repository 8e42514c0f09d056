#include "server/game/walking/walking.hpp"

#include "common/space/movement.hpp"
#include "server/game/control/control.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/clearance.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/walking/each_walker.hpp"
#include "server/game/walking/pose_history.hpp"

namespace patina {
namespace {

constexpr double shove_seconds = 0.2;
constexpr double max_shove_metres = 20;

// What is left of a knockback.
struct Shove {
  double x = 0;
  double y = 0;
  Ticks ticks = 0;

  static Fields fields() {
    return {field<&Shove::x>(50, "shove_x", Audience::server).within({-100, 100}),
            field<&Shove::y>(51, "shove_y", Audience::server).within({-100, 100}),
            field<&Shove::ticks>(52, "shove_ticks", Audience::server)};
  }
};

void step_to(Scope& scope, EntityId who, const Ground& from, const Ground& to,
             bool pushed = false) {
  if (to == from) return;
  scope.write_resource<PoseHistory>().note(who, from, to, pushed);
  // A step avoids the solids of its own floor, and not those where stairs or a fall take it.
  to.floor == from.floor ? relocate_to_clear_place(scope, who, to) : relocate(scope, who, to);
}

void take_step(Scope& scope, const Intent& intent) {
  const auto& [who, input] = intent;
  const auto* walker = scope.find<Walker>(who);
  const Ground* from = on_ground(scope, who);
  if (walker == nullptr || from == nullptr || input.move == Vec2{}) return;
  const Gait gait{walker->speed, walker->radius};
  const Surroundings near(scope, from->at, gait.radius + step_metres(input, gait, scope.rate()));
  step_to(scope, who, *from, walk(near.terrain(), *from, input, gait, scope.rate()));
}

void take_steps(Scope& scope) {
  auto& pose_history = scope.write_resource<PoseHistory>();
  pose_history.begin_tick(scope.now(), scope.rate().ticks(Lag::max_seconds));
  each_walker(scope, [&](const Intent& intent) { take_step(scope, intent); });
  for (const EntityId who : scope.all_with<Shove>()) {
    auto& shove = scope.write<Shove>(who);
    const Vec2 move =
        Vec2{shove.x, shove.y} * (1.0 / static_cast<double>(std::max<Ticks>(shove.ticks, 1)));
    shove = {shove.x - move.x, shove.y - move.y, shove.ticks - 1};
    if (shove.ticks <= 0) scope.remove<Shove>(who);
    const Ground from = *on_ground(scope, who);
    const double radius = scope.get<Walker>(who).radius;
    const Surroundings near(scope, from.at, radius + length(move));
    step_to(scope, who, from, slide(near.terrain(), from, move, radius), true);
  }
  pose_history.end_tick();
}

void update_gait(World& world, EntityId id) {
  if (!world.has<Walker>(id)) return world.remove<Shove>(id);
  world.write<Walker>(id) = {std::min(stat(world, id, "speed"), Gait::max_speed),
                             world.part<Body>(id)->half.x};
}

// `find_targets` looks only as far as a walker can have walked. One that was rewound through a
// teleport could be hit at neither end of it.
void land(World& world, const Teleported& event) {
  world.remove<Shove>(event.id);
  if (world.has<Walker>(event.id))
    world.write_resource<PoseHistory>().start_afresh(event.id, whereabouts(world, event.id));
}

void read_walker(Setup& setup, Type& type, const Reader& reader) {
  const Walker walker{reader["speed"].number({0, Gait::max_speed}),
                      reader["radius"].number({Gait::min_radius, Gait::max_radius}, 0.35)};
  if (setup.section_of(type) != "character") {
    return reader.reject("belongs on a character");
  }
  set_base(type, "speed", walker.speed);
  give_body(setup, type, {{walker.radius, walker.radius}, true});
  setup.world.starts_with(type, walker);
}

}  // namespace

void knock_back(Scope& scope, EntityId id, Vec2 push) {
  if (!scope.has<Walker>(id) || push == Vec2{}) return;
  auto& shove = scope.write<Shove>(id);
  push = push + Vec2{shove.x, shove.y};
  if (length(push) > max_shove_metres) push = normalised(push) * max_shove_metres;
  shove = {push.x, push.y, scope.rate().ticks(shove_seconds)};
}

void add_walking(Setup& setup) {
  World& world = setup.world;
  world.declare<Walker>(starts_with_it);
  world.declare_local<Shove>();
  setup.catalog.assign(Role::speed, key_of<Walker>("speed"));
  setup.catalog.assign(Role::radius, key_of<Walker>("radius"));
  world.add_resource<PoseHistory>();
  observe_stats(world, update_gait);
  world.observe<Spawned>([](World& changed, auto& event) { update_gait(changed, event.id); });
  world.write_resource<Keepsakes>().push_back(
      {"pose_history", [](const World& seen) { return seen.resource<PoseHistory>().pack(); },
       [](World& changed, const std::vector<Bundle>& packed) {
         changed.write_resource<PoseHistory>().unpack(packed, changed.resource<TileMap>(),
                                                      changed.entities());
       },
       true});
  world.observe<Teleported>(land);
  world.observe<Departed>([](World& changed, auto& event) { changed.remove<Shove>(event.id); });
  declare_stat(setup, "speed");
  setup.each_part("walker",
                  [&](Type& type, const Reader& part) { read_walker(setup, type, part); });
  setup.update.add({.name = "walking.step",
                    .sets = {sets::movement},
                    .access = Access()
                                  .reads<Intents, Walker, TileMap, Barrier, Away>()
                                  .writes<Place, Grid, Bodies, Shove, PoseHistory>(),
                    .run = take_steps});
}

}  // namespace patina
