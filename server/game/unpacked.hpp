// What `Inherited` is to a whole world, this is to one entity that has come from another.
#pragma once

#include "proto/bundle.hpp"

namespace patina {

// Raised for all that travel together, before any `Spawned`.
struct Unpacked {
  EntityId id{};
  const Bundle* initial = nullptr;  // Of its type, in the world that it left.
};

}  // namespace patina
