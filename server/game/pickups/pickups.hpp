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

// The interact key calls `act` if the object is the nearest thing in reach. `verb` is for players.
void make_interactive(Setup& setup, Type& type, std::string verb,
                      void (*act)(World&, EntityId who, EntityId object));

// How near something must be for it to be taken. 0 for one who takes nothing.
double reach_of(const Scope& scope, EntityId who);
// Stops or resumes its taking of what it walks over, which has a cost in every tick.
void set_collecting(Scope& scope, EntityId who, bool on);

// A fresh item, equipped or stored as a pick-up would be. Without room, nothing is created.
Result<EntityId> give(World& world, EntityId holder, TypeId type);

void add_pickups(Setup& setup);

}  // namespace patina
