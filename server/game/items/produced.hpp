// Tells of the items that play makes again and again, such as a pad's, so that they can be cleared.
#pragma once

#include "common/ids.hpp"

namespace patina {

// Raised right after such an item is spawned.
struct Produced {
  EntityId item{};
  bool is_loot = false;  // It is meant to lie where it is, until somebody finds it.
};

}  // namespace patina
