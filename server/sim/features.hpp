// The list of the game's features, and of the sections that content may have.
#pragma once

#include "server/game/setup.hpp"
#include "server/sim/options.hpp"

namespace patina {

Sections content_sections();
void add_features(Setup& setup, const SimOptions& options);

}  // namespace patina
