// The loop over the NPCs that are awake, which asks early for the memory that each will need.
#pragma once

#include <span>

#include "common/memory/prefetch.hpp"
#include "server/game/npcs/mind.hpp"

namespace patina {

// Calls `visit(npc)` for each in turn. `thinks(npc)` says whether that will run its tree.
template <class Thinks, class Visit>
void each_npc(const World& world, std::span<const EntityId> npcs, const Thinks& thinks,
              const Visit& visit) {
  each_prefetched(
      npcs,
      [&](EntityId npc) {
        world.store_of<Place>().prefetch_component(npc);
        world.store_of<Steering>().prefetch_for_writing(npc);
        if (thinks(npc)) world.store_of<Mind>().prefetch_for_writing(npc);
      },
      [&](EntityId npc) {
        if (const auto* steering = world.find<Steering>(npc)) prefetch(steering->way);
        if (const auto* mind = thinks(npc) ? world.find<Mind>(npc) : nullptr)
          prefetch(mind->branch);
      },
      visit);
}

}  // namespace patina
