// Names for players, and for whatever the console has named. No two entities share one.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/game/setup.hpp"

namespace patina {

struct Name {
  std::string text{};

  static Fields fields() { return {field<&Name::text>(24, "name").in_stacks(Stacking::own)}; }
};

// EntityId::none if nothing has this name.
EntityId find_named(const World& world, std::string_view name);
// One whose name would pass for this one, if any. It depends on the version of Unicode,
// so only what decides on new names may ask, and never the simulation.
EntityId find_look_alike(const World& world, std::string_view name);
// Whether the name is well formed and free.
Result<> check_new_name(const World& world, std::string_view name);
// `wanted` if it is free, or else with a number after it.
std::string free_name(const World& world, std::string_view wanted);
// The same, by any other measure of what is taken.
std::string first_free_name(std::string_view wanted,
                            const std::function<bool(std::string_view)>& is_taken);
// For an entity that has none, and a name that passes `check_new_name`.
void give_name(World& world, EntityId id, std::string name);

void add_names(Setup& setup);

}  // namespace patina
