// Named parts of a map, and which characters are in them.
#pragma once

#include <string>
#include <string_view>

#include "server/game/setup.hpp"

namespace patina {

// Raised in the tick in which a character has come into a zone, or has gone from it or away.
struct ZoneEvent {
  EntityId who{};
  const std::string* zone = nullptr;
  bool entered = false;
};

// By where it is now. What is carried is where its holder is.
bool is_in_zone(const World& world, EntityId id, std::string_view zone);

// Unless some map `has_zones`, they cost nothing.
void add_zones(Setup& setup, bool has_zones);

}  // namespace patina
