// What all instances of one kind of entity share: its parts, and the state that they start with.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "proto/bundle.hpp"
#include "server/ecs/class_number.hpp"

namespace patina {

class Store;
class World;

struct Type {
  TypeId id{};
  std::string name{};  // pack:id
  ByClass parts{};
  std::vector<std::function<void(World&, EntityId)>> starters{};
  std::vector<const Store*> started{};  // Those that the starters add to.
  Bundle initial{};                     // Of a fresh instance.

  [[nodiscard]] bool starts_with(const Store* store) const {
    return std::find(started.begin(), started.end(), store) != started.end();
  }
  // Null if the type does not list this part.
  template <class Part>
  [[nodiscard]] const Part* part() const {
    return parts.find<Part>();
  }
};

}  // namespace patina
