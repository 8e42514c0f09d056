// What a character's use key works: an object that it operates, else the item in its hands, else
// its own bare hands.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// On a character.
struct Operating {
  EntityId object{};

  static Fields fields() { return {field<&Operating::object>(80, "operating")}; }
};

// On the object.
struct Operated {
  EntityId by{};

  static Fields fields() { return {field<&Operated::by>(81, "operator")}; }
};

// Raised when an object is no longer operated.
struct Abandoned {
  EntityId object{};
};

// With bare hands, the character itself.
EntityId wielded_by(const Scope& scope, EntityId who);
// EntityId::none for what is stored, or lies about.
EntityId wielder_of(const Scope& scope, EntityId thing);

// EntityId::none lets go. Does nothing with an object that another operates.
void operate(World& world, EntityId who, EntityId object);

void add_wielding(Setup& setup);

}  // namespace patina
