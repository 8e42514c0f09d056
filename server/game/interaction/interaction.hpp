// The interact key: which object or item it works, and what a player is told of that beforehand.
#pragma once

#include <cstddef>
#include <string>

#include "server/game/setup.hpp"

namespace patina {

// What a press would do to the object, such as "open door". The error says why it would do nothing.
// `verb` is the one that was given to `make_interactive`.
using DescribeInteraction = Result<std::string> (*)(const World&, EntityId who, EntityId object,
                                                    const std::string& verb);

// The error says why nothing was done.
using Interaction = Result<> (*)(World&, EntityId who, EntityId object);

// The interact key calls `act` if the object is its target. `verb` is for players, who are shown
// just that unless there is a `describe`.
void make_interactive(Setup& setup, Type& type, std::string verb, Interaction act,
                      DescribeInteraction describe = nullptr);

bool is_interactive(const Type& type);

// Whether it is on the ground, and the character could touch it from where it stands.
bool is_in_reach(const World& world, EntityId who, EntityId id);

// The entity's label in lower case, for the middle of a sentence.
std::string noun_for(const World& world, EntityId id);

struct InteractionPreview {
  EntityId target{};  // None if there is nothing to work.
  std::string text{};
  bool possible = false;     // Or else the text says why not.
  std::size_t searched = 0;  // How many entities were looked at, for a caller with a budget.
};

// What the key would do if it were pressed now. It does not ask mods' vetoes.
InteractionPreview preview_interaction(const World& world, EntityId who);

void add_interaction(Setup& setup);

}  // namespace patina
