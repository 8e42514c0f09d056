// A save of the first release does not record its map. This works that out from what it holds.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/sim/saving/rebuilding.hpp"

namespace patina {

// In both, the present map is open, and `has_same_packs` says that the rows were written with it.

// Where the levels were, and how many had been populated. Nothing is placed yet.
LevelPlacement infer_levels(const World& world, std::span<const Placing> placings,
                            bool has_same_packs);

// Once all is placed: the record of which of the map's spawns the world has had. Where it cannot
// tell, it counts a spawn as made, so that nothing is doubled, and adds a warning.
SavedMap infer_saved_map(const World& world, const LevelPlacement& levels, const SaveSchema& schema,
                         bool has_same_packs, std::vector<std::string>& warnings);

}  // namespace patina
