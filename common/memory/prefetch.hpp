// Asks for memory ahead of its use. A tick touches each client's state once, so none of it is in a
// cache, and waiting for it line by line would cost more than all the work done on it.
//
// A processor may drop such requests once about 16 are open, so long lists are asked for bit by
// bit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace patina {

inline constexpr std::size_t cache_line_bytes = 64;

// What is asked for may run past the end of an object, where no pointer may be moved to.
inline const void* bytes_after(const void* start, std::size_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + bytes);
}

inline void prefetch(const void* start, std::size_t bytes = 1) {
  for (std::size_t offset = 0; offset < bytes; offset += cache_line_bytes) {
    __builtin_prefetch(bytes_after(start, offset));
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

// Calls `visit` for each element in turn. Some turns earlier it calls `second` for it, which may
// read what `first` asked for as many turns before that.
template <class List, class First, class Second, class Visit>
void each_prefetched(const List& list, const First& first, const Second& second,
                     const Visit& visit) {
  constexpr std::ptrdiff_t lead = 4;
  const std::ptrdiff_t count = std::ssize(list);
  const auto elements = std::begin(list);
  for (std::ptrdiff_t next = -2 * lead; next < count; ++next) {
    if (next + 2 * lead < count) first(elements[next + 2 * lead]);
    if (next + lead >= 0 && next + lead < count) second(elements[next + lead]);
    if (next >= 0) visit(elements[next]);
  }
}

}  // namespace patina
