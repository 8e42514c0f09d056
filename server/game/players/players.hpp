// The characters that people play.
#pragma once

#include <string>

#include "common/location.hpp"
#include "server/game/setup.hpp"

namespace patina {

struct PlayerRules {
  static constexpr int max_view_metres = 128;

  TypeId type{};
  int view_metres = 0;  // A client is sent what is this near.
};

// On every instance of that type, to list them.
struct Player {
  static Fields fields() { return {}; }
};

// Raised when a player enters the world.
struct Arrived {
  EntityId id{};
};

// The name must be free.
Result<EntityId> spawn_player(World& world, std::string name, const Ground& ground);
// At one of the map's starts. A name that is taken gets a number.
Result<EntityId> join(World& world, std::string_view name);

void add_players(Setup& setup);

}  // namespace patina
