// How many deltas the clients have reported on, and how many of those they missed.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "proto/wire/inputs.hpp"

namespace patina {

struct LossStats {
  std::uint64_t reported = 0;
  std::uint64_t missed = 0;

  // `counted` is the newest of that client's deltas to have been counted, and is moved on.
  void note(const Receipt& receipt, Sequence& counted) {
    if (receipt.newest <= counted) return;
    const Sequence between = std::min(receipt.newest - counted - 1, Receipt::window);
    counted = receipt.newest;
    reported += between + 1;
    if (between > 0)
      missed += static_cast<unsigned>(std::popcount(receipt.missed << (Receipt::window - between)));
  }
};

}  // namespace patina
