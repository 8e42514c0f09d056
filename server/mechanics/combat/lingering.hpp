// A character whose client leaves during a fight stays in the world until that is over.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_lingering(Setup& setup);

}  // namespace patina
