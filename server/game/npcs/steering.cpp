#include "server/game/npcs/steering.hpp"

#include <algorithm>
#include <utility>

#include "server/game/maps/layout.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {
namespace {

// A goal needs a new path once it has moved this far, and by this share of its distance.
constexpr double drift_metres = 1.5;
constexpr double drift_share = 0.25;
constexpr double stuck_seconds = 1;
// Of the distance that it could have walked meanwhile.
constexpr double stuck_share = 0.08;
constexpr double corner_metres = 0.15;
// Of the way to where it is going, in one tick.
constexpr double turn_share = 0.4;

bool is_straight(const Agent& agent, Vec2 to, double radius) {
  const Vec2 from = agent.place.at;
  const Surroundings near(agent.world, lerp(from, to, 0.5), distance(from, to) / 2 + radius);
  return can_walk_straight(near.terrain(), {from, agent.place.floor}, to, radius);
}

bool is_blocked(const World& world, const Waypoint& tile, double radius, bool opens_doors) {
  bool blocked = false;
  world.resource<Bodies>().boxes.each_near(tile.at, radius, [&](EntityId id) {
    if (blocked || !is_solid(world, id) || (opens_doors && world.part<Body>(id)->wall)) return;
    const Outline box = outline_of(world, id);
    blocked = box.floor == tile.floor && distance(box.nearest_to(tile.at), tile.at) < radius;
  });
  return blocked;
}

bool plan(Agent& agent, const Waypoint& goal, double slack, double radius) {
  World& world = agent.world;
  std::vector<Steering::Corner>& way = agent.steering.way;
  if (goal.floor == agent.place.floor && is_straight(agent, goal.at, radius)) {
    way.assign(1, {goal.at.x, goal.at.y, goal.floor});
    return true;
  }
  auto& searches = world.write_resource<PathSearches>();
  if (searches.tiles_this_tick >= PathSearches::tiles_per_tick) {
    agent.steering.checked = Tick::never;
    return true;
  }
  const auto& map = world.resource<TileMap>();
  const bool opens_doors = reach_of(world, agent.id) > 0;
  const PathGoal sought{
      [&](const Waypoint& tile) {
        return tile.floor == goal.floor && distance_squared(tile.at, goal.at) <= slack * slack &&
               map.clear_between(tile.at, goal.at, goal.floor);
      },
      goal.at, [&](const Waypoint& tile) { return is_blocked(world, tile, radius, opens_doors); }};
  // A search for a goal with no room beside it would cover all the ground that it may.
  const int reach = static_cast<int>(std::ceil(slack));
  bool has_room = false;
  each_tile({tile_of(goal.at.x) - reach, tile_of(goal.at.y) - reach, 2 * reach + 1, 2 * reach + 1},
            [&](int x, int y) {
              const Waypoint tile{{x + 0.5, y + 0.5}, goal.floor};
              has_room = has_room || (sought.is_reached(tile) && !sought.is_blocked(tile));
            });
  if (!has_room) return false;
  const auto found = searches.finder.find(map, {agent.place.at, agent.place.floor}, sought);
  searches.tiles_this_tick += searches.finder.tiles_searched();
  if (!found || found->size() >= Bundle::max_list_length) return false;
  way.assign(1, {goal.at.x, goal.at.y, goal.floor});
  for (const auto& [at, floor] : *found) way.push_back({at.x, at.y, floor});
  return true;
}

void cut_corners(Agent& agent, double radius) {
  std::vector<Steering::Corner>& way = agent.steering.way;
  while (way.size() > 1 && way.back().floor == agent.place.floor &&
         way[way.size() - 2].floor == agent.place.floor &&
         is_straight(agent, way[way.size() - 2].at(), radius)) {
    way.pop_back();
  }
}

void open_doors(Agent& agent, double radius) {
  const Vec2 from = agent.place.at;
  const Vec2 ahead = from + normalised(agent.steering.way.back().at() - from) * 0.8;
  const Surroundings near(agent.world, from, 1 + radius);
  for (const Outline& obstacle : near.terrain().obstacles) {
    if (obstacle.floor == agent.place.floor && agent.world.part<Body>(obstacle.id)->wall &&
        obstacle.sweep(from, ahead, radius / 2)) {
      agent.input.pressed.add(Button::interact);
      agent.input.focus = obstacle.id;
    }
  }
}

bool is_stuck(Agent& agent, double speed) {
  Steering& steering = agent.steering;
  const Tick now = agent.world.now();
  const bool begun = steering.checked != Tick::never;
  if (begun && now - steering.checked < agent.world.rate().ticks(stuck_seconds)) return false;
  const double gained = distance(agent.place.at, {steering.checked_x, steering.checked_y});
  steering.checked = now;
  steering.checked_x = agent.place.at.x;
  steering.checked_y = agent.place.at.y;
  return begun && gained <= speed * stuck_seconds * stuck_share;
}

// One that was pushed off its way may be caught on a corner, and gets another. It does so only once
// in a walk, or it would try a locked door for ever.
bool drop_barred_way(Agent& agent, double radius) {
  Steering& steering = agent.steering;
  if (steering.way.empty() || is_straight(agent, steering.way.back().at(), radius) ||
      std::exchange(steering.has_replanned, true)) {
    return false;
  }
  steering.way.clear();
  return true;
}

}  // namespace

bool walk_toward(Agent& agent, const Waypoint& goal, double slack) {
  const auto [speed, radius] = agent.world.get<Walker>(agent.id);
  const std::vector<Steering::Corner>& way = agent.steering.way;
  if (is_stuck(agent, speed) && !drop_barred_way(agent, radius)) return false;
  const double drift = std::max(drift_metres, distance(agent.place.at, goal.at) * drift_share);
  const bool outdated = way.empty() || way.front().floor != goal.floor ||
                        distance(way.front().at(), goal.at) > (way.size() > 1 ? drift : 0);
  if (outdated && !plan(agent, goal, slack, radius)) return false;
  cut_corners(agent, radius);
  if (!way.empty()) open_doors(agent, radius);
  return agent.walks = true;
}

void steer(World& world, EntityId npc, const Ground& place, Input& input) {
  const auto& steering = world.get<Steering>(npc);
  if (steering.waits(world.now())) return;
  input.held = {steering.held};
  if (steering.way.empty()) return;
  const double near =
      std::max(corner_metres, world.get<Walker>(npc).speed * world.rate().seconds(1) / 2);
  while (distance_squared(steering.way.back().at(), place.at) <= near * near) {
    world.write<Steering>(npc).way.pop_back();
    if (steering.way.empty()) return;
  }
  input.move = steering.way.back().at() - place.at;
  if (!steering.aims) input.aim = lerp(place.facing, Angle::toward(input.move), turn_share);
}

}  // namespace patina
