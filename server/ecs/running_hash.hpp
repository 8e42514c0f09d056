// A sum of one hash for each entity, which works out again only those that changed.
#pragma once

#include <cstdint>
#include <vector>

namespace patina {

class RunningHash {
 public:
  void invalidate(std::uint32_t index) {
    if (index >= is_stale_.size()) is_stale_.resize(index + std::size_t{1});
    if (is_stale_[index]) return;
    is_stale_[index] = true;
    stale_.push_back(index);
  }

  template <class HashOfIndex>
  std::uint64_t sum(const HashOfIndex& hash_of_index) {
    hashes_.resize(is_stale_.size());
    for (const std::uint32_t index : stale_) {
      sum_ -= hashes_[index];
      hashes_[index] = hash_of_index(index);
      sum_ += hashes_[index];
      is_stale_[index] = false;
    }
    stale_.clear();
    return sum_;
  }

 private:
  std::vector<std::uint64_t> hashes_;
  std::vector<bool> is_stale_;
  std::vector<std::uint32_t> stale_;
  std::uint64_t sum_ = 0;
};

}  // namespace patina
