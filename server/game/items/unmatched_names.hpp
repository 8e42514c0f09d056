// Warnings for tags and equipment slots that nothing matches, which are most likely misspelt.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Once every type has been read.
void warn_of_unmatched_names(Setup& setup);

}  // namespace patina
