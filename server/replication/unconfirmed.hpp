// What went into deltas whose fate a client has not yet reported.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "proto/wire/inputs.hpp"

namespace patina {

enum class Fate : std::uint8_t {
  applied,
  lost,
  unknown,  // Too long ago for the receipt to say.
};

// Takes the oldest from one client's queue. A join or a stall makes it long for a moment, and a
// thousand clients must not each keep that room.
template <class Element>
void drop_oldest(std::vector<Element>& queue, std::ptrdiff_t count) {
  constexpr std::size_t ample = 2048 / sizeof(Element);
  queue.erase(queue.begin(), queue.begin() + count);
  if (queue.capacity() <= 2 * ample || queue.size() > ample / 2) return;
  std::vector<Element> smaller;
  smaller.reserve(ample);
  smaller.assign(queue.begin(), queue.end());
  queue.swap(smaller);
}

// An Entry has a `sequence`. They are added in its order.
template <class Entry>
class Unconfirmed {
 public:
  void add(const Entry& entry) { entries_.push_back(entry); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] const std::vector<Entry>& all() const { return entries_; }

  // Calls `settle(entry, fate)` for each that the receipt covers, and forgets it.
  template <class Settle>
  void resolve(const Receipt& receipt, const Settle& settle) {
    auto entry = entries_.begin();
    for (; entry != entries_.end() && entry->sequence <= receipt.newest; ++entry) {
      if (receipt.newest - entry->sequence > Receipt::window) {
        settle(*entry, Fate::unknown);
      } else {
        settle(*entry, receipt.applied(entry->sequence) ? Fate::applied : Fate::lost);
      }
    }
    drop_oldest(entries_, entry - entries_.begin());
  }

 private:
  std::vector<Entry> entries_;
};

}  // namespace patina
