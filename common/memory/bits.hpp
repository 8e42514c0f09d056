// Sets of small numbers, held as the bits of a word.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace patina {

// Calls `visit(first + n)` for each bit n that is set, from the lowest up.
template <class Visit>
void each_bit(std::uint64_t bits, std::size_t first, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
}

// Plain x86-64 has no instruction for std::popcount, which is then a call.
inline std::size_t count_bits(std::uint8_t bits) {
  static constexpr auto counts = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte)
      table[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    return table;
  }();
  return counts[bits];
}

inline std::size_t count_bits(std::uint32_t bits) {
  const auto in_byte = [bits](unsigned shift) {
    return count_bits(static_cast<std::uint8_t>(bits >> shift));
  };
  return in_byte(0) + in_byte(8) + in_byte(16) + in_byte(24);
}

}  // namespace patina
