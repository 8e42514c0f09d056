// One client's one-off events. A cue is sent again only when its delta is known to be lost, so none
// is shown twice.
#pragma once

#include <array>
#include <vector>

#include "proto/wire/delta.hpp"
#include "server/replication/prefetch_queue.hpp"
#include "server/replication/tick32.hpp"
#include "server/replication/unconfirmed.hpp"

namespace patina {

class CueQueue {
 public:
  // Beyond either limit, the oldest are dropped.
  static constexpr std::size_t max_waiting = 1024;
  static constexpr double max_age_seconds = 2;

  void resolve(const Receipt& receipt);
  void add(Tick32 now, std::string_view encoded);
  // Applies the limits.
  void drop_stale(Tick32 now, TickRate rate);

  [[nodiscard]] bool has_news() const { return !waiting_.empty(); }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }
  // At least one, and more while the delta is under the limit.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit);
  void list_state(PrefetchQueue& queue) const;

 private:
  struct Entry {
    Sequence sequence = 0;
    Tick32 tick32{};
    std::uint8_t size = 0;
    std::array<char, DeltaWriter::max_cue_bytes> bytes{};
  };

  std::vector<Entry> waiting_;  // Oldest first.
  Unconfirmed<Entry> sent_;
};

}  // namespace patina
