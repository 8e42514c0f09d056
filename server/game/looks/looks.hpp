// Reads each type's views into the catalog, after its models and effects. No rule reads them.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// After the features whose keys a look may name.
void add_looks(Setup& setup);

}  // namespace patina
