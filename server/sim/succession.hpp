// Carries a running game over into a world that was set up from new content.
#pragma once

#include "server/content/content.hpp"
#include "server/ecs/world.hpp"

namespace patina {

// `world` has no map yet. If this fails, it is of no further use, and `earlier` is untouched.
Result<> take_over(World& world, Content& content, const World& earlier);

}  // namespace patina
