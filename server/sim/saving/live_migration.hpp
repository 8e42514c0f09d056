// The entities of a running world, carried into one that was set up from other content.
#pragma once

#include "common/result.hpp"
#include "proto/storage/saved.hpp"

namespace patina {

class World;

// `world` has no entities yet. Afterwards it has those of `earlier` with all but their places, and
// `orphans` has what its content has no use for.
Result<> migrate_entities(World& world, const World& earlier, Orphans& orphans);

}  // namespace patina
