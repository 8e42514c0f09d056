// A sum of one hash for each entity, which works out again only those that changed. It takes no
// memory until it is first asked for.
#pragma once

#include <cstdint>
#include <vector>

#include "server/ecs/index_set.hpp"

namespace patina {

class RunningHash {
 public:
  void invalidate(std::uint32_t index) {
    if (!hashes_.empty()) stale_.add(index);
  }

  template <class HashOfIndex>
  std::uint64_t sum(std::uint32_t places, const HashOfIndex& hash_of_index) {
    if (hashes_.empty()) {
      for (std::uint32_t index = 0; index < places; ++index) stale_.add(index);
    }
    hashes_.resize(stale_.bound());
    for (const std::uint32_t index : stale_.list()) {
      sum_ -= hashes_[index];
      hashes_[index] = hash_of_index(index);
      sum_ += hashes_[index];
    }
    stale_.clear();
    return sum_;
  }

 private:
  std::vector<std::uint64_t> hashes_;
  IndexSet stale_;
  std::uint64_t sum_ = 0;
};

}  // namespace patina
