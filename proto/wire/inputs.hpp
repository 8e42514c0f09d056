// What a client sends each tick: its unacknowledged inputs, and which deltas it has applied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/input.hpp"
#include "common/result.hpp"

namespace patina {

// Counts a connection's deltas, or its inputs, from 1.
using Sequence = std::uint32_t;

// A client never applies a delta older than its newest, so what this calls missed is lost for good.
struct Receipt {
  static constexpr Sequence window = 64;

  Sequence newest = 0;
  std::uint64_t missed = 0;  // Bit n: the delta n + 1 before the newest.

  // `sequence` must be above `newest`.
  void note_applied(Sequence sequence);
  // `sequence` must be `newest`, or within the window before it.
  [[nodiscard]] bool applied(Sequence sequence) const {
    return sequence == newest || (missed >> (newest - sequence - 1) & 1U) == 0;
  }

  friend bool operator==(const Receipt&, const Receipt&) = default;
};

struct Inputs {
  // As many as fit the smallest datagram.
  static constexpr std::size_t max_count = 13;

  Receipt receipt{};
  Sequence first = 1;
  std::vector<Input> inputs{};
  std::uint32_t catalogs = 0;  // How many new ones the client has applied.
};

// The input as the server will read it, for prediction.
Input as_sent(Input input);

std::string encode(const Inputs& inputs);
// Reuses the memory of `inputs`.
Result<> decode(std::string_view bytes, Inputs& inputs);

}  // namespace patina
