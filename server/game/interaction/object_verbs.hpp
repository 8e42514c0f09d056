// What can be done to an object or a character: the verbs of its type, and the menu that lists
// them.
#pragma once

#include <functional>
#include <string>

#include "server/game/setup.hpp"

namespace patina {

// The name of what a part such as a door or a chest does.
inline constexpr const char* own_verb = "use";

// Raised after a verb, and has Vetoes.
struct Interacted {
  EntityId who{};
  EntityId object{};
  const char* verb = own_verb;
};

// Raised after a container or a door has opened, and has Vetoes.
struct Opening {
  EntityId who{};
  EntityId object{};
};

struct ObjectVerb {
  static constexpr std::size_t max_count = 16;  // Of a type.

  std::string name{};
  std::string label{};
  // The error is shown to the player.
  std::function<Result<>(World&, EntityId who, EntityId object)> act{};
};

// Only players are offered these.
Result<> add_object_verb(Setup& setup, Type& type, ObjectVerb verb);
bool has_verbs(const World& world, EntityId object);

// For one who has it in reach. It does the only verb, or shows a player the menu.
Result<> interact_with(World& world, EntityId who, EntityId object);
// The same in words. The error says why it would do nothing.
Result<std::string> describe_interaction(const World& world, EntityId who, EntityId object);

void add_object_verbs(Setup& setup);

}  // namespace patina
