// Things that happen once, such as a shot, for the clients that see the place to show.
#pragma once

#include <vector>

#include "proto/catalog.hpp"
#include "proto/wire/cue.hpp"
#include "server/ecs/world.hpp"

namespace patina {

struct PlacedCue {
  Cue cue{};
  Vec2 at{};
  int floor = 0;
};

struct Cues {
  std::vector<PlacedCue> fresh;
  std::vector<PlacedCue> of_last_tick;

  void end_tick() {
    of_last_tick.swap(fresh);
    fresh.clear();
  }
};

// Lets a type's look have an effect under this name.
inline void declare_cue(World& world, Key kind, std::string name) {
  world.keys().declare(kind, {std::move(name)});
}

// Shown by the effects of `type`, on `source`, or without one at `place`. It is not sent if the
// type has no effect for it.
inline void show_cue(Scope& scope, Key kind, TypeId type, const Ground& place,
                     EntityId source = {}) {
  if (scope.resource<Catalog>().type(type).effect(kind) == nullptr) return;
  Cue cue{kind, source, type};
  if (source == EntityId::none) cue.place = to_pose(place);
  scope.write_resource<Cues>().fresh.push_back({cue, place.at, place.floor});
}

}  // namespace patina
