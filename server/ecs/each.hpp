// Loops over many entities, which ask early for the components that each turn will use.
#pragma once

#include <array>
#include <functional>

#include "common/memory/prefetch.hpp"
#include "server/ecs/scope.hpp"

namespace patina {

// Calls `visit(element)` for each in turn. It is quicker than a plain loop if `visit` looks at
// these components of the entity `id_of(element)`.
template <class... Components, class List, class Visit, class IdOf = std::identity>
void each_using(const Scope& scope, const List& list, const Visit& visit, IdOf id_of = {}) {
  const std::array stores{&scope.store_of<Components>()...};
  each_prefetched(
      list,
      [&](const auto& element) {
        for (const Store* store : stores) store->prefetch_row(std::invoke(id_of, element));
      },
      [&](const auto& element) {
        for (const Store* store : stores) store->prefetch_component(std::invoke(id_of, element));
      },
      visit);
}

}  // namespace patina
