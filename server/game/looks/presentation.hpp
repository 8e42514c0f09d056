// Reads the theme of windows, and the translations of the game's texts, into the catalog.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// In both, what a later pack gives replaces what an earlier one has.
void read_theme(Setup& setup);
void read_translations(Setup& setup);

}  // namespace patina
