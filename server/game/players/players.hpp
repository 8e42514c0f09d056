// The characters that people play.
#pragma once

#include <string>

#include "common/location.hpp"
#include "server/game/setup.hpp"

namespace patina {

struct PlayerRules {
  static constexpr int max_view_metres = 128;
  // With an identity, present or away. Further newcomers are refused.
  static constexpr std::size_t max_characters = 100'000;

  TypeId type{};
  int view_metres = 0;  // A client is sent what is this near.
};

// On every instance of that type that is not away, to list them.
struct Player {
  static Fields fields() { return {}; }
};

// Whose character it is, from one visit to the next.
struct Identity {
  std::string key{};

  static Fields fields() { return {field<&Identity::key>(36, "identity", Audience::server)}; }
};

// Raised when a player enters the world.
struct Arrived {
  EntityId id{};
  bool returns = false;  // It was away.
};

// EntityId::none if there is none.
EntityId character_of(const World& world, std::string_view identity);

// With an identity, present or away.
std::size_t character_count(const World& world);

// If the map names one for its players.
void give_map_team(World& world, EntityId player);
// The name must be free.
Result<EntityId> spawn_player(World& world, std::string name, const Ground& ground);
// Gives the identity's character back, or else a new one at one of the map's starts. A name that is
// taken gets a number.
Result<EntityId> join(World& world, std::string_view name, const std::string& identity = {});
// A character with an identity goes away, and any other is despawned.
void leave(World& world, EntityId player);

// For a player whose client has gone. It leaves, unless a feature has put that off.
void disconnect(World& world, EntityId player);

// A resource. Each says whether it has taken on calling `leave` later.
struct LeaveDelays {
  std::vector<bool (*)(World&, EntityId player)> checks;
};

void add_players(Setup& setup);

}  // namespace patina
