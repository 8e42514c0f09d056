// Works out which systems run when, from their ordering and their access.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "common/result.hpp"
#include "server/ecs/system.hpp"

namespace patina {

struct SystemSet {
  std::string name{};
  std::vector<std::string> after{};  // Names of systems or sets.
};

// Places in the list of systems. Those of one batch may run at the same time.
using Batches = std::vector<std::vector<std::size_t>>;

// Where nothing else decides, the system that was added first runs first. Fails on an unknown name
// or a cycle.
Result<Batches> order_systems(std::span<const System> systems, std::span<const SystemSet> sets);

}  // namespace patina
