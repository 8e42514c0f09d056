// Gets an NPC to a place: by a straight line where it can, and else by a path.
#pragma once

#include "common/space/path_finder.hpp"
#include "server/game/npcs/mind.hpp"

namespace patina {

// A resource.
struct PathSearches {
  // Once a tick's searches have looked at this many tiles, the rest wait for a later tick.
  static constexpr int tiles_per_tick = 2048;

  PathFinder finder{};
  int tiles_this_tick = 0;
};

// A path may end this far from its goal, as furniture can cover the nearest tiles' middles.
inline constexpr double tile_slack_metres = 1.25;

// Call in each thought until the NPC is near enough. It is false if there is no way to within
// `slack` metres of the goal, or if the NPC is stuck.
bool walk_toward(Agent& agent, const Waypoint& goal, double slack);

// Adds this tick's step, and the buttons that are held down, to `input`.
void steer(World& world, EntityId npc, const Ground& place, Input& input);

}  // namespace patina
