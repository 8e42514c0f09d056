// Reads the light and sound that a map may give its floors and zones into the catalog.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void read_moods(Setup& setup);

}  // namespace patina
