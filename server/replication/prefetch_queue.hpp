// Memory for the next client's turn, to be asked for at several points in the present one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "common/memory/prefetch.hpp"

namespace patina {

class PrefetchQueue {
 public:
  void clear() { size_ = next_ = 0; }
  // What is beyond the queue's room is left out.
  void add(const void* start, std::size_t bytes) {
    const std::size_t skipped = reinterpret_cast<std::uintptr_t>(start) % cache_line_bytes;
    const std::size_t lines = (skipped + bytes + cache_line_bytes - 1) / cache_line_bytes;
    const std::size_t count = std::min(lines, lines_.size() - size_);
    for (std::size_t line = 0; line < count; ++line) {
      lines_[size_ + line] = bytes_after(start, line * cache_line_bytes);
    }
    size_ += count;
  }
  // A list's first elements, and room for `more`.
  template <class Element>
  void add(const std::vector<Element>& list, std::size_t more = 0) {
    constexpr std::size_t max_bytes = 3072;
    add(list.data(),
        std::min(std::min(list.size() + more, list.capacity()) * sizeof(Element), max_bytes));
  }

  // Leave the time of a few hundred instructions between two calls.
  void ask_for_some() {
    constexpr std::size_t lines_at_once = 14;
    const std::size_t end = std::min(next_ + lines_at_once, size_);
    for (std::size_t line = next_; line < end; ++line) prefetch(lines_[line]);
    next_ = end;
  }

 private:
  std::array<const void*, 128> lines_{};
  std::size_t size_ = 0;
  std::size_t next_ = 0;
};

}  // namespace patina
