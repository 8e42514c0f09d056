#include <algorithm>

#include "server/game/health/health.hpp"
#include "server/game/npcs/queries.hpp"
#include "server/game/npcs/steering.hpp"
#include "server/game/npcs/words.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// Just inside the usual reach.
constexpr double arrival_metres = 0.9;
// From a slot, or a bare place. It is inside the distance at which a slot works.
constexpr double spot_metres = 0.4;
constexpr double give_up_seconds = 8;

Progress approach(Agent& agent, EntityId target) {
  const World& world = agent.world;
  if (!world.alive(target)) return Progress::failure;
  const Ground* goal = on_ground(world, target);
  if (goal == nullptr) {
    return holder_of(world.get<Place>(target).location) == agent.id ? Progress::success
                                                                    : Progress::failure;
  }
  if (world.has<SlotOf>(target)) return go_to(agent, *goal);
  if (reach_to(world, agent.place, target, arrival_metres)) return Progress::success;
  const auto* body = world.part<Body>(target);
  const double slack = tile_slack_metres + (body != nullptr ? length(body->half) : 0);
  return walk_toward(agent, {goal->at, goal->floor}, slack) ? Progress::running : Progress::failure;
}

Task read_survey(Setup& setup, const Reader& reader) {
  return [query = query_named(setup, reader)](Agent& agent) {
    survey(agent, query);
    return Progress::success;
  };
}

Task read_move_to(Setup& setup, const Reader& reader) {
  return [query = query_named(setup, reader)](Agent& agent) {
    if (agent.fresh) agent.mind.task_target = best_found(agent, query);
    const EntityId target = agent.mind.task_target;
    const Progress progress = approach(agent, target);
    if (progress == Progress::failure && agent.world.alive(target))
      shun(agent, target, give_up_seconds);
    return progress;
  };
}

Task read_go_to_slot(Setup& /*setup*/, const Reader& reader) {
  std::ignore = reader.flag(true);
  return [](Agent& agent) { return approach(agent, claimed_slot(agent.mind)); };
}

// One who cannot get there settles where it is.
Task read_go_home(Setup& /*setup*/, const Reader& reader) {
  std::ignore = reader.flag(true);
  return [](Agent& agent) {
    const Progress progress = go_to(agent, home_of(agent.mind));
    if (progress == Progress::failure) set_home(agent.mind, agent.place);
    return progress;
  };
}

Task read_wander(Setup& /*setup*/, const Reader& reader) {
  return [metres = reader.number({0, 64})](Agent& agent) {
    const std::vector<Steering::Corner>& way = agent.steering.way;
    if (!agent.fresh)
      return way.empty() ? Progress::success : go_to(agent, {way.front().at(), way.front().floor});
    Random& random = agent.world.random();
    Ground goal = home_of(agent.mind);
    const Vec2 direction = Angle::from_degrees(random.between(0, 360)).direction();
    const Vec2 at = goal.at + direction * (metres * std::sqrt(random.between(0, 1)));
    if (agent.world.resource<TileMap>().clear_between(goal.at, at + direction, goal.floor,
                                                      Height::feet))
      goal.at = at;
    return go_to(agent, goal);
  };
}

Task read_wait(Setup& /*setup*/, const Reader& reader) {
  const auto ends = reader.is_list() ? reader.tuple(2) : std::vector{reader, reader};
  const double least = ends[0].number(duration_range);
  const double most = ends[1].number({least, duration_range.max});
  return [least, most](Agent& agent) {
    World& world = agent.world;
    if (agent.fresh)
      agent.mind.task_until = world.now() + world.rate().ticks(world.random().between(least, most));
    return world.now() >= agent.mind.task_until ? Progress::success : Progress::running;
  };
}

// These run for one more thought, so that what follows sees what came of the press.
Task read_interact(Setup& setup, const Reader& reader) {
  return [query = query_named(setup, reader)](Agent& agent) {
    if (!agent.fresh) return Progress::success;
    const EntityId target = best_found(agent, query);
    if (target == EntityId::none) return Progress::failure;
    if (on_ground(agent.world, target) == nullptr) return approach(agent, target);
    agent.input.pressed.add(Button::interact);
    agent.input.focus = target;
    return Progress::running;
  };
}

Task read_press(Setup& /*setup*/, const Reader& reader) {
  const auto button =
      static_cast<Button>(1U << reader.choice({"use", "reload", "drop", "interact"}));
  return [button](Agent& agent) {
    if (!agent.fresh) return Progress::success;
    agent.input.pressed.add(button);
    return Progress::running;
  };
}

Guard read_found(Setup& setup, const Reader& reader) {
  return [query = query_named(setup, reader)](const Agent& agent) {
    return best_found(agent, query) != EntityId::none;
  };
}

Guard read_health_below(Setup& /*setup*/, const Reader& reader) {
  return [share = reader.number({0, 1})](const Agent& agent) {
    const auto* health = agent.world.find<Health>(agent.id);
    return health != nullptr && health->now < health->max * share;
  };
}

}  // namespace

Progress go_to(Agent& agent, const Ground& goal) {
  if (within_range(agent.place, goal, spot_metres)) return Progress::success;
  return walk_toward(agent, {goal.at, goal.floor}, tile_slack_metres) ? Progress::running
                                                                      : Progress::failure;
}

void add_common_words(TreeWords& words) {
  words.tasks.add("survey", read_survey);
  words.tasks.add("move_to", read_move_to);
  words.tasks.add("go_to_slot", read_go_to_slot);
  words.tasks.add("go_home", read_go_home);
  words.tasks.add("wander", read_wander);
  words.tasks.add("wait", read_wait);
  words.tasks.add("interact", read_interact);
  words.tasks.add("press", read_press);
  words.conditions.add("found", read_found);
  words.conditions.add("health_below", read_health_below);
}

}  // namespace patina
