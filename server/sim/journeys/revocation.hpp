// Takes out of a world that was restored from a backup what has since left it.
#pragma once

#include "server/sim/loaded_world.hpp"

namespace patina {

// The character goes, and each item that it took, wherever the backup has that. What it had in the
// backup and did not take is dropped.
void revoke(LoadedWorld& loaded, const Journey& departure);

}  // namespace patina
