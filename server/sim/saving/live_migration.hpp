// The entities of a running world, carried into one that was set up from other content.
#pragma once

#include "common/result.hpp"
#include "proto/saved.hpp"

namespace patina {

class World;

// `world` has no entities yet. Afterwards it has those of `earlier` with all but their places, and
// `kept` has what its content has no use for.
Result<> migrate_entities(World& world, const World& earlier, Kept& kept);

}  // namespace patina
