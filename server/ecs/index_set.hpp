// A set of entity indexes that costs only what is in it to empty.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/memory/clear_and_trim.hpp"

namespace patina {

class IndexSet {
 public:
  void add(std::uint32_t index) {
    if (index >= has_.size()) has_.resize(index + std::size_t{1});
    if (has_[index]) return;
    has_[index] = true;
    list_.push_back(index);
  }
  void clear() {
    for (const std::uint32_t index : list_) has_[index] = false;
    clear_and_trim(list_);
  }

  // In the order in which they were added.
  [[nodiscard]] std::span<const std::uint32_t> list() const { return list_; }
  // Above all that were ever in it.
  [[nodiscard]] std::size_t bound() const { return has_.size(); }

 private:
  std::vector<bool> has_;
  std::vector<std::uint32_t> list_;
};

}  // namespace patina
