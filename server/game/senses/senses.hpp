// Sight: how far a character sees, and what stands in its way.
#pragma once

#include "common/location.hpp"
#include "server/game/setup.hpp"

namespace patina {

inline constexpr double max_sight_metres = 64;

// The stat.
double sight_of(const Scope& scope, EntityId who);

// Whether neither a wall nor a closed door is between two points of one floor. Furniture is low.
bool in_plain_view(const Scope& scope, const Ground& from, Vec2 to);

void add_senses(Setup& setup);

}  // namespace patina
