// Solid things that the interact key opens and closes.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_doors(Setup& setup);

}  // namespace patina
