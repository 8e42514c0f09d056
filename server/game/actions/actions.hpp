// Actions from content, such as a dash or a sprint: a key, a cooldown, and perhaps a change of
// pace.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Raised when one starts, and has Vetoes.
struct ActionStarted {
  EntityId who{};
  const ActionLook* action = nullptr;
};

// Raised when one that is held ends, for whatever reason.
struct ActionEnded {
  EntityId who{};
  const ActionLook* action = nullptr;
};

bool is_holding(const Scope& scope, EntityId who, const ActionLook& action);
// Its key must then be pressed again. It does nothing unless the action is under way.
void stop_action(World& world, EntityId who, const ActionLook& action);

void add_actions(Setup& setup);

}  // namespace patina
