// One client's one-off events. A cue is sent again only when its delta is known to be lost, so none
// is shown twice.
#pragma once

#include <deque>
#include <string>

#include "proto/delta.hpp"
#include "server/replication/unconfirmed.hpp"

namespace patina {

class CueQueue {
 public:
  // Beyond either limit, the oldest are dropped.
  static constexpr std::size_t max_waiting = 1024;
  static constexpr double max_age_seconds = 2;

  void add(Tick tick, const std::string& field) {
    if (waiting_.size() == max_waiting) waiting_.pop_front();
    waiting_.push_back({0, tick, field});
  }
  void drop_stale(Tick tick, TickRate rate) {
    while (!waiting_.empty() && rate.seconds(tick - waiting_.front().tick) > max_age_seconds) {
      waiting_.pop_front();
    }
  }
  [[nodiscard]] bool has_news() const { return !waiting_.empty(); }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // At least one, and more while the delta is under the limit.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit);
  void resolve(const Receipt& receipt);

 private:
  struct Entry {
    Sequence sequence = 0;
    Tick tick{};
    std::string field{};
  };

  std::deque<Entry> waiting_;  // Oldest first.
  Unconfirmed<Entry> sent_;
};

}  // namespace patina
