// Events for when a client takes control of a character, and loses it.
#pragma once

#include "common/ids.hpp"

namespace patina {

// Raised for every join by a client, even if its character never left the world.
struct Connected {
  EntityId id{};
  bool is_new = false;  // The character was made for this join.
};

// Raised when a client has left, and its character stays in the world for now.
struct Disconnected {
  EntityId id{};
};

}  // namespace patina
