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

// A fresh item, equipped or stored as a pick-up would be. Without room, nothing is created.
Result<EntityId> give(World& world, EntityId holder, TypeId type);

void add_pickups(Setup& setup);

}  // namespace patina
