// All that players bring to one tick.
#pragma once

#include <string>
#include <vector>

#include "common/input.hpp"
#include "common/request.hpp"

namespace patina {

struct PlayerInput {
  EntityId player{};
  Input input{};
};

struct PlayerRequest {
  EntityId player{};
  Request request{};
  std::uint32_t number = 0;  // Comes back in the reply, and affects nothing else.
};

struct Join {
  std::string name{};  // For a new character. One that returns keeps its own.
  // Whose character it is, from one visit to the next. Without one it is despawned on leaving.
  std::string identity{};
};

// Applied in this order.
struct TickInput {
  std::vector<EntityId> leaves{};
  std::vector<Join> joins{};
  std::vector<PlayerInput> inputs{};  // At most one for each player.
  std::vector<PlayerRequest> requests{};
};

}  // namespace patina
