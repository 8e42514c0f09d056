// Taking items from the ground and from pads, by walking over them or with the interact key.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// What other features forbid for now, each by a test of the item.
struct PickupBans {
  using Ban = bool (*)(const World&, EntityId item);

  std::vector<Ban> automatic;  // The interact key still takes it.
  std::vector<Ban> any;
};

struct Taking {
  TypeId type{};
  EntityId put_down{};  // To make room for it.
};

// What `take_by_hand` would take, unless a veto forbids it. `source` is an item or a pad.
std::optional<Taking> plan_taking(const World& world, EntityId who, EntityId source);
// Takes one item, in exchange for another if need be. Gives whether it did.
bool take_by_hand(World& world, EntityId who, EntityId source);

// If the item is on the ground, the character does not take it again until it has left its range.
void leave_behind(World& world, EntityId who, EntityId item);

bool can_collect(const Scope& scope, EntityId who);
// How near something must be for it to be taken. 0 for one who takes nothing.
double reach_of(const Scope& scope, EntityId who);
// Stops or resumes its taking of what it walks over, which has a cost in every tick.
void set_collecting(Scope& scope, EntityId who, bool on);

void add_pickups(Setup& setup);

}  // namespace patina
