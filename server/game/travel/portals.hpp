// Objects that take whoever works them to another world.
#pragma once

#include <optional>
#include <string_view>

#include "common/location.hpp"
#include "server/game/setup.hpp"

namespace patina {

// The place of the first portal that leads to that world, or else home, if there is one.
std::optional<Ground> portal_to(const World& world, std::string_view other);

void add_portals(Setup& setup);

}  // namespace patina
