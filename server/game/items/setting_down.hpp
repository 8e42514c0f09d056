// Putting any entity at a place on the ground, as an order from the console or a mod does.
#pragma once

#include "server/game/items/moves.hpp"
#include "server/game/space/space.hpp"

namespace patina {

// Raised when the console has put it at a spot of the operator's choosing.
struct PlacedByOperator {
  EntityId id{};
};

// It keeps its facing. What is held leaves its holder first, which a veto may refuse.
inline Result<> set_down(World& world, EntityId id, Ground to) {
  to.facing = whereabouts(world, id).facing;
  if (on_ground(world, id) == nullptr) PATINA_TRY(move_item(world, {id, to}));
  return teleport(world, id, to);
}

}  // namespace patina
