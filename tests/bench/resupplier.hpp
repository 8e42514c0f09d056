// Keeps a long fight supplied, by the console: it removes empty guns from the ground, and replaces
// them and all else that has been used up.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/bench/field.hpp"

namespace patina {

class Resupplier {
 public:
  // It holds each kind of litter at its present count.
  Resupplier(const Workload& workload, const World& world);

  // After each tick.
  Result<> restock(Simulation& simulation);
  [[nodiscard]] std::uint64_t restocked() const { return restocked_; }

 private:
  struct Stock {
    std::string_view name;
    TypeId type{};
    std::size_t count = 0;
  };

  Result<> clear_empty_guns(Simulation& simulation);

  Arena arena_;
  std::vector<Stock> stocks_;
  Random random_{3};
  std::uint32_t next_place_ = 0;  // In the table of entities.
  std::uint64_t restocked_ = 0;
};

}  // namespace patina
