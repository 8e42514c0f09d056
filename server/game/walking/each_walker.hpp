// The loop over a tick's steps, which asks early for the memory that each will need.
#pragma once

#include "common/memory/prefetch.hpp"
#include "server/game/control/control.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {

// Calls `visit(intent)` for each in turn.
template <class Visit>
void each_walker(const Scope& scope, const Visit& visit) {
  const Store& places = scope.store_of<Place>();
  const Store& walkers = scope.store_of<Walker>();
  each_prefetched(
      scope.resource<Intents>().list,
      [&](const Intent& intent) {
        places.prefetch_for_writing(intent.who);
        walkers.prefetch_component(intent.who);
      },
      [&](const Intent& intent) {
        const Ground* place = on_ground(scope, intent.who);
        if (place == nullptr) return;
        scope.resource<TileMap>().prefetch_around(place->at, place->floor);
      },
      visit);
}

}  // namespace patina
