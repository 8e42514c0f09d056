// The use button, and the cooldown that stays with each item. What a use does is up to the item's
// behaviours, which observe ItemEvent::Kind::used.
#pragma once

#include <vector>

#include "server/game/setup.hpp"

namespace patina {

// A part.
struct Usable {
  bool automatic = false;  // Holding the button repeats the use.
  // One for each behaviour: whether it would do anything now.
  std::vector<bool (*)(const World&, EntityId item)> behaviours{};
};

struct Cooldown {
  Tick used = Tick::never;
  Tick ready = Tick::never;

  static Fields fields() {
    return {field<&Cooldown::ready>(2, "ready", Audience::owner),
            field<&Cooldown::used>(3, "used", Audience::owner)};
  }
};

// Sets the type's `cooldown` stat. With several behaviours, the longest counts.
Usable& make_usable(Type& type, double cooldown_seconds, bool (*can_use)(const World&, EntityId));
// Every use does this. A behaviour that goes on by itself, as a burst does, calls it again.
void start_cooldown(World& world, EntityId item);

void add_use(Setup& setup);

}  // namespace patina
