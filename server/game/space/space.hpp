// Where every entity is: on the ground of the map, or held by another entity.
#pragma once

#include "common/location.hpp"
#include "server/game/setup.hpp"
#include "server/game/space/grid.hpp"

namespace patina {

// For fields that hold a place. It may lie a little way off the map.
inline constexpr Range map_metres{-MapSize::max_side, 2 * MapSize::max_side};
inline constexpr Range map_floors{0, MapSize::max_floors - 1};

struct Place {
  Location location{};

  static Fields fields();
};

// On the character of a player who has left. It keeps its place and all that it carries, but is in
// no index of the ground, so nothing sees, reaches or hits it.
struct Away {
  bool away = true;

  static Fields fields() { return {field<&Away::away>(23, "away", Audience::server)}; }
};

// Raised when a character has gone away.
struct Departed {
  EntityId id{};
};

// Raised for a move that is not a walk or a flight.
struct Teleported {
  EntityId id{};
};

// Null for what is held, or gone.
inline const Ground* on_ground(const Scope& scope, EntityId id) {
  const auto* place = scope.find<Place>(id);
  return place != nullptr ? std::get_if<Ground>(&place->location) : nullptr;
}

// Its own place on the ground, or that of whatever carries it.
Ground whereabouts(const Scope& scope, EntityId id);

// Whether it is away, or whatever carries it.
bool is_away(const Scope& scope, EntityId id);
// For an entity on the ground.
void set_away(World& world, EntityId id, bool away);

// Whether something may lie there.
Result<> check_ground(const TileMap& map, const Ground& ground);
// On one floor, and `metres` apart or less.
bool within_range(const Ground& from, const Ground& to, double metres);

// With `differences` from the type's fresh state, it rebuilds an instance.
Result<EntityId> spawn_at(World& world, TypeId type, const Ground& ground,
                          const Bundle& differences = {});
// For what is on the ground and stays there. Like `spawn_at`, it lets it fall over an open edge.
Result<> teleport(World& world, EntityId id, const Ground& to);
// Writes Place, Grid and Bodies, with no checks. Only `move_items` may change a holder.
void relocate(Scope& scope, EntityId id, const Location& to);

// For a new map, before anything is on it.
void set_map(World& world, TileMap map);

void add_space(Setup& setup);

}  // namespace patina
