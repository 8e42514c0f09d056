// Characters that hold one item at a time: changing slots, dropping and taking.
#pragma once

#include "common/space/hand_pose.hpp"
#include "server/game/items/moves.hpp"

namespace patina {

// A part.
struct Dexterity {
  // A press this long before an item is ready still uses it.
  Ticks early_press_ticks = 0;
  // If not, only a tap drops, and holding the key is left to another feature.
  bool drops_on_press = true;
};

struct Hands {
  Slot selected = 0;
  Tick ready = Tick::never;

  static Fields fields() {
    return {field<&Hands::selected>(5, "selected", Audience::owner),
            field<&Hands::ready>(10, "hands_ready", Audience::owner)};
  }
};

// Where a pick-up would put such an item: equipped if the hands are empty, else stored. None if
// there is no room, even with `without` gone.
std::optional<Location> destination_for(const Scope& scope, EntityId holder, const Item& item,
                                        EntityId without = {});

// How long a change of slots takes: the stat `swap`.
Ticks swap_ticks(const World& world, EntityId who);

// Equipped if that is the selected slot, and else stored.
Location location_at(const Scope& scope, Held place, EntityId item);

// Where the hands that hold this item are, turned away from what is solid.
HandPose pose_of_hands(const Scope& scope, EntityId item);

void add_hands(Setup& setup);

}  // namespace patina
