// Lets other features and mods forbid something before it happens.
#pragma once

#include <functional>
#include <vector>

#include "server/ecs/world.hpp"

namespace patina {

// A resource, which the feature that raises the event adds. An error is the reason that the player
// is shown.
template <class Event>
struct Vetoes {
  std::vector<std::function<Result<>(const World&, const Event&)>> checks;
};

template <class Event>
void add_veto(World& world, std::function<Result<>(const World&, const Event&)> check) {
  world.write_resource<Vetoes<Event>>().checks.push_back(std::move(check));
}

template <class Event>
Result<> ask_vetoes(const World& world, const Event& event) {
  for (const auto& check : world.resource<Vetoes<Event>>().checks) PATINA_TRY(check(world, event));
  return {};
}

}  // namespace patina
