// Names for players, and for whatever the console has named. No two entities share one.
#pragma once

#include <string>
#include <string_view>

#include "server/game/setup.hpp"

namespace patina {

struct Name {
  std::string text{};

  static Fields fields() { return {field<&Name::text>(24, "name")}; }
};

// EntityId::none if nothing has this name.
EntityId find_named(const World& world, std::string_view name);
// Whether the name is well formed and free.
Result<> check_new_name(const World& world, std::string_view name);
// `wanted` if it is free, or else with a number after it.
std::string free_name(const World& world, std::string_view wanted);
// For an entity that has none, and a name that passes `check_new_name`.
void give_name(World& world, EntityId id, std::string name);

void add_names(Setup& setup);

}  // namespace patina
