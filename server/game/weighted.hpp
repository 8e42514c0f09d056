// Values that are drawn with probabilities in proportion to their frequencies.
#pragma once

#include <algorithm>
#include <vector>

#include "common/random.hpp"
#include "common/range.hpp"

namespace patina {

inline constexpr Range frequencies{0, 1e6};

template <class Value>
class Weighted {
 public:
  // One with a frequency of 0 is left out.
  void add(Value value, double frequency) {
    if (frequency == 0) return;
    running_totals_.push_back(frequency + (values_.empty() ? 0 : running_totals_.back()));
    values_.push_back(std::move(value));
  }

  // Null if there are none.
  [[nodiscard]] const Value* draw(Random& random) const {
    if (values_.empty()) return nullptr;
    const auto above = std::upper_bound(running_totals_.begin(), running_totals_.end() - 1,
                                        random.between(0, running_totals_.back()));
    return &values_[static_cast<std::size_t>(above - running_totals_.begin())];
  }

  [[nodiscard]] const std::vector<Value>& values() const { return values_; }

 private:
  std::vector<Value> values_;
  std::vector<double> running_totals_;
};

}  // namespace patina
