// Brings a saved world back, with whatever content there is now.
#pragma once

#include <string>
#include <vector>

#include "proto/storage/saved.hpp"
#include "server/game/setup.hpp"

namespace patina {

struct Loaded {
  Orphans orphans{};
  bool rows_are_stale = false;  // They no longer describe the world, and must all be written again.
  std::vector<std::string> warnings{};
};

// A resource of a world that was loaded.
struct LoadReport {
  bool has_moved_things = false;  // Or removed any, so that the next save could not undo it.
};

// `world` has the heading's seed and rate, and no entities or map yet. If this fails, it is of no
// further use.
Result<Loaded> load_world(World& world, Content& content, const SavedWorld& saved,
                          std::uint64_t content_digest);

}  // namespace patina
