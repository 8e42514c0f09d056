// What a client's mirror must hold once the world stands still, worked out from the world alone.
// It shares no code with the rule of who sees what: it goes down from the ground, by what the
// catalog and the player's own fields say, where the server goes up from each item.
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

ViewSummary expected_view(const World& world, EntityId avatar);

}  // namespace patina
