// A hash table by entity. Nothing that a client is sent may depend on its order.
#pragma once

#include <tsl/robin_map.h>

#include "common/ids.hpp"
#include "common/random.hpp"

namespace patina {

struct IdHash {
  std::size_t operator()(EntityId id) const { return (raw(id) * golden_step) >> 32U; }
};

template <class Entry>
using IdMap = tsl::robin_map<EntityId, Entry, IdHash>;

}  // namespace patina
