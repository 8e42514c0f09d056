// Visits those of many candidates that pass a test. Whether something is in view is as good as
// random, so a branch on it costs more than the work. They are tested four at a time, and the
// answers gathered as bits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/memory/bits.hpp"

namespace patina {

inline constexpr std::size_t word_bits = 64;

template <class Candidate>
struct Four {
  template <class Member>
  std::array<Member, 4> operator[](Member Candidate::* member) const {
    return {each[0]->*member, each[1]->*member, each[2]->*member, each[3]->*member};
  }

  std::array<const Candidate*, 4> each;
};

// `passes(four)` gives a bit for each. Those that pass are visited in order.
template <class Candidate, class Test, class Visit>
void filter(std::span<const Candidate> candidates, const Test& passes, const Visit& visit) {
  for (std::size_t first = 0; first < candidates.size(); first += word_bits) {
    const Candidate* const some = &candidates[first];
    const std::size_t count = std::min(candidates.size() - first, word_bits);
    std::uint64_t passed = 0;
    std::size_t next = 0;
    for (; next + 4 <= count; next += 4) {
      const Candidate* const one = some + next;
      passed |= std::uint64_t{passes(Four<Candidate>{{one, one + 1, one + 2, one + 3}})} << next;
    }
    if (next < count) {
      const Candidate* const last = some + count - 1;
      const Four<Candidate> rest{{some + next, std::min(some + next + 1, last), last, last}};
      passed |= std::uint64_t{passes(rest) & ((1U << (count - next)) - 1)} << next;
    }
    each_bit(passed, 0, [&](std::size_t number) { visit(some[number]); });
  }
}

}  // namespace patina
