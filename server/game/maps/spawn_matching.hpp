// Tells which of a map's spawns a world has already had. A spawn has no name, so it is known by its
// type and place: one that is gone from its place while another of its type turns up was moved.
#pragma once

#include <cstddef>
#include <vector>

#include "proto/storage/saved_map.hpp"

namespace patina {

// Spawns that were removed from the map are remembered, in case they return. Beyond this many, new
// ones take their entries.
inline constexpr std::size_t max_removed_spawns = 100'000;

struct SpawnMatch {
  std::size_t entry = 0;  // In SavedMap::spawns, where it stays through later edits.
  bool is_new = false;
};

// How far all the drawn floors have moved since the record, as rows or columns that are added at
// the bottom or the left move them. It takes the start and most spawns to tell.
Vec2 offset_since(const SavedMap& record, const Ground& start,
                  const std::vector<SavedMap::Spawn>& listed);

// Brings the record's start and spawns up to date with those of the map. Gives a match for each.
std::vector<SpawnMatch> match_spawns(SavedMap& record, const Ground& start,
                                     const std::vector<SavedMap::Spawn>& listed);

}  // namespace patina
