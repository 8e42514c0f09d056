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
  // Names of systems or sets.
  std::vector<std::string> after{};
  std::vector<std::string> before{};
};

// Places in the list of systems. Those of one batch may run at the same time.
using Batches = std::vector<std::vector<std::size_t>>;

// Where nothing else decides, the system that was added first runs first. Fails on a cycle. An
// ordering against a name that is absent counts for nothing.
Result<Batches> order_systems(std::span<const System* const> systems,
                              std::span<const SystemSet> sets);
// The same check, for less work.
Result<> check_order(std::span<const System* const> systems, std::span<const SystemSet> sets);

}  // namespace patina
