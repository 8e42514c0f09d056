// One tick's notices, filed by area so that each client finds those near it without reading the
// rest.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "server/replication/horizon.hpp"

namespace patina {

template <class Entry>
class Noticeboard {
 public:
  void clear() { pinned_.clear(); }
  void pin(Spot spot, const Entry& entry) { pinned_.push_back({spot, entry}); }

  // After the last `pin`. The blocks are sized to the area in use, so this costs nothing for the
  // empty parts of a large map.
  void file() {
    entries_.clear();
    if (pinned_.empty()) return;
    Spot high = low_ = pinned_.front().spot;
    for (const auto& [spot, entry] : pinned_) {
      low_ = {std::min(low_.x, spot.x), std::min(low_.y, spot.y)};
      high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
    }
    for (shift_ = least_shift;; ++shift_) {
      columns_ = ((high.x - low_.x) >> shift_) + 1;
      rows_ = ((high.y - low_.y) >> shift_) + 1;
      if (block(0, rows_) <= blocks_per_entry * pinned_.size()) break;
    }

    // A counting sort, which leaves each block's start in `starts_`.
    starts_.assign(block(0, rows_) + 1, 0);
    for (const auto& [spot, entry] : pinned_) ++starts_[block(spot)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(pinned_.size());
    for (const auto& [spot, entry] : pinned_) entries_[--starts_[block(spot)]] = entry;
  }

  // Calls `visit(entries)` until it has had all that are up to `reach` tiles from `centre` along
  // both axes, and some others.
  template <class Visit>
  void each_near(Spot centre, int reach, const Visit& visit) const {
    if (entries_.empty()) return;
    const int left = std::max(centre.x - reach - low_.x, 0) >> shift_;
    const int right = std::min((centre.x + reach - low_.x) >> shift_, columns_ - 1);
    const int top = std::min((centre.y + reach - low_.y) >> shift_, rows_ - 1);
    if (left > right) return;
    for (int row = std::max(centre.y - reach - low_.y, 0) >> shift_; row <= top; ++row) {
      visit(std::span<const Entry>(entries_.data() + starts_[block(left, row)],
                                   entries_.data() + starts_[block(right + 1, row)]));
    }
  }

 private:
  static constexpr int least_shift = 4;
  static constexpr std::size_t blocks_per_entry = 16;

  struct Pinned {
    Spot spot{};
    Entry entry{};
  };

  [[nodiscard]] std::size_t block(int column, int row) const {
    const int number = row * columns_ + column;
    return static_cast<std::size_t>(number);
  }
  [[nodiscard]] std::size_t block(Spot spot) const {
    return block((spot.x - low_.x) >> shift_, (spot.y - low_.y) >> shift_);
  }

  std::vector<Pinned> pinned_;
  std::vector<Entry> entries_;  // Block by block, row by row.
  std::vector<std::uint32_t> starts_;
  Spot low_{};
  int shift_ = least_shift;  // A block's side is 2 to this power.
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace patina
