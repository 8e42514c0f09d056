// Asks for memory ahead of its use. A tick touches each client's state once, so none of it is in a
// cache, and waiting for it line by line would cost more than all the work done on it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace patina {

inline constexpr std::size_t cache_line_bytes = 64;

inline void prefetch(const void* start, std::size_t bytes) {
  for (std::size_t offset = 0; offset < bytes; offset += cache_line_bytes) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
  }
  // Without this, g++ finds that a function which only prefetches does nothing, and drops its
  // calls.
  asm volatile("");
}

// Its first elements, and room for `more`.
template <class Element>
inline void prefetch(const std::vector<Element>& list, std::size_t more = 0) {
  constexpr std::size_t max_bytes = 2048;
  const std::size_t bytes = std::min(list.size() + more, list.capacity()) * sizeof(Element);
  prefetch(list.data(), std::min(bytes + cache_line_bytes / 2, max_bytes));
}

}  // namespace patina
