// Reads models and each type's views into the catalog. The server never looks at them itself.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// After the features whose keys a look may name.
void add_looks(Setup& setup);

}  // namespace patina
