// The use button, and the cooldown that stays with each item. What a use does is up to the item's
// behaviours, which observe ItemEvent::Kind::used.
#pragma once

#include <vector>

#include "server/game/setup.hpp"
#include "server/game/use/wielding.hpp"

namespace patina {

// One of an item's behaviours, as the use button sees it.
struct Behaviour {
  double cooldown_seconds = 0;  // With several behaviours, the longest is the item's stat.
  bool automatic = false;       // Holding the button repeats the use.
  // Whether it would do anything now. Null for always.
  bool (*can_use)(const World&, EntityId item) = nullptr;
  // The same, as far as a client can tell.
  std::vector<Gate> needs{};
  // A use changes its state, so the rest of a stack is first put away.
  bool changes_item = false;
};

inline constexpr Key use_cue{8};

struct Cooldown {
  Tick used = Tick::never;
  Tick ready = Tick::never;

  static Fields fields() {
    return in_stacks(Stacking::ignored, {field<&Cooldown::ready>(2, "ready", Audience::owner),
                                         field<&Cooldown::used>(3, "used", Audience::owner)});
  }
};

// Asked before a use that would do something. False cancels it.
struct UseVetoes {
  std::vector<std::function<bool(const World&, EntityId item, EntityId user)>> checks;
};

// Gives the hint for clients, for the behaviour to add to.
UseHint& make_usable(Setup& setup, Type& type, const Behaviour& behaviour);
// Starts the cooldown and shows the use. Every use does this, and a behaviour that goes on by
// itself, as a burst does, calls it again.
void mark_use(World& world, EntityId item);
// Ticks for a hint, which is only a guess and has a smaller range.
int hinted(Ticks ticks);

void add_use(Setup& setup);

}  // namespace patina
