// The list of the game's features, and of the sections that content may have.
#pragma once

#include "server/game/setup.hpp"
#include "server/sim/options.hpp"

namespace patina {

Sections content_sections();
// Mods may not take the names of the console's `commands`.
void add_features(Setup& setup, const SimOptions& options, std::vector<std::string> commands);

}  // namespace patina
