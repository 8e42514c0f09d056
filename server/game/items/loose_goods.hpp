// What a character owns that is a count and not an item, such as rounds in a pouch.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/ecs/world.hpp"

namespace patina {

// A resource.
struct LooseGoods {
  struct Kind {
    std::string name;
    std::int64_t (*count)(const World&, EntityId owner) = nullptr;
    // Takes them out of the world, so that despawning their owner drops none.
    void (*clear)(World&, EntityId owner) = nullptr;
  };

  std::vector<Kind> kinds;
};

}  // namespace patina
