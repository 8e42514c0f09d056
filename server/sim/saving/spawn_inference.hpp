// Which of a map's spawns were made in a save of the first release, which has no record of them.
//
// A new world gave its first ids to the map's spawns, in their order, each followed by what it
// holds. An id also counts how often its index has been used, so the table of entities still shows
// which of those first ones are alive, wherever they have been carried, and how many are gone from
// between which others. A spawn that none of them accounts for was added later.
#pragma once

#include <string>
#include <vector>

#include "proto/storage/saved.hpp"

namespace patina {

class World;

// Of the open map's drawn floors. The other parameters are as for `infer_saved_map`.
std::vector<SavedMap::Spawn> infer_made_spawns(const World& world, const SaveSchema& schema,
                                               bool has_same_packs,
                                               std::vector<std::string>& warnings);

}  // namespace patina
