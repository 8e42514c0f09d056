// Finding things on generated levels, and using them.
#pragma once

#include <stdexcept>

#include "server/game/space/space.hpp"
#include "tests/support/scenario.hpp"

namespace patina {

// On this map no monster attacks.
inline ScenarioOptions calm(const char* map) {
  return {.content = "[patch.'base:goblin'.brain]\nenemies = []", .map = map};
}

inline Actor& enter(Scenario& game, const char* name) {
  Actor& actor = game.connect({.name = name});
  game.run(2s);
  return actor;
}

inline int floor_of(Scenario& game, EntityId id) { return whereabouts(game.world(), id).floor; }

inline EntityId find(Scenario& game, std::string_view type, int floor) {
  for (const EntityId id : game.world().entities().all()) {
    if (game.world().type_of(id).name == type && whereabouts(game.world(), id).floor == floor)
      return id;
  }
  throw std::runtime_error("it is not there");
}

inline void step_onto(Scenario& game, Actor& actor, std::string_view type) {
  const int floor = floor_of(game, actor);
  game.teleport(actor, game.position(find(game, type, floor)), floor);
  game.step();
}

inline void work(Scenario& game, Actor& actor, std::string_view type) {
  step_onto(game, actor, type);
  actor.interact();
  game.run(1s);
}

inline int known_tiles(const TileMap& map, int floor) {
  int count = 0;
  each_tile({0, 0, map.size().width, map.size().height},
            [&](int x, int y) { count += map.tile(x, y, floor) != Tile::none ? 1 : 0; });
  return count;
}

}  // namespace patina
