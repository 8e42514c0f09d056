// Hands turn to the left near a wall or an obstacle, so that what they hold never enters it. The
// server starts shots from this, and the client draws it.
#pragma once

#include "common/space/terrain.hpp"

namespace patina {

struct HandPose {
  double turn_degrees = 0;  // To the left of the facing. It grows smoothly as a wall comes nearer.
  double length = 0;        // Less than the item's only where a quarter turn would not clear it.
  Vec2 tip{};
  // Where a shot from the tip goes: along the facing, or to the point that blocks it.
  Vec2 direction{};
};

// For an item that reaches `length` from the middle of the body.
HandPose hand_pose(const Terrain& terrain, const Ground& body, double length);

}  // namespace patina
