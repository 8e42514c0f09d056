// What a client's mirror must hold once the world stands still, worked out from the world alone.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/ids.hpp"

namespace patina {

class World;

struct ViewSummary {
  std::size_t entities = 0;
  std::uint64_t digest = 0;  // As Mirror::digest.
};

ViewSummary true_view(const World& world, EntityId avatar);

}  // namespace patina
