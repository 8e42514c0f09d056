// One tick's notices, filed by area so that each client finds those near it without reading the
// rest.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "common/memory/clear_and_trim.hpp"
#include "server/replication/interest_area.hpp"

namespace patina {

// A block's side is 2 to the power of `least_shift` or more. The fewer entries there are for an
// area, the larger it should be, as each row of blocks costs a client as much as a dozen entries.
template <class Entry, int least_shift>
class ChangeGrid {
 public:
  void clear() {
    clear_and_trim(pinned_);
    clear_and_trim(entries_);
    clear_and_trim(starts_, blocks_per_entry * 4096);
  }
  void pin(Spot spot, const Entry& entry) { pinned_.push_back({spot, entry}); }

  // After the last `pin`. The blocks are sized to the area in use, so this costs nothing for the
  // empty parts of a large map.
  void file() {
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

  // Calls `visit(entries)` until it has had all that are up to `margin` tiles along both axes from
  // one that the interest area covers, and some others.
  template <class Visit>
  void each_near(const InterestArea& area, int margin, const Visit& visit) const {
    if (entries_.empty()) return;
    const auto [x, y] = area.from;
    const int reach = area.reach() + margin;
    const int top = std::min((y + reach - low_.y) >> shift_, rows_ - 1);
    for (int row = std::max(y - reach - low_.y, 0) >> shift_; row <= top; ++row) {
      const int first = low_.y + (row << shift_);
      const int half =
          area.half_width_in(first - margin, first + (1 << shift_) - 1 + margin) + margin;
      const int left = std::max(x - half - low_.x, 0) >> shift_;
      const int right = std::min((x + half - low_.x) >> shift_, columns_ - 1);
      if (left > right) continue;
      visit(std::span<const Entry>(entries_.data() + starts_[block(left, row)],
                                   entries_.data() + starts_[block(right + 1, row)]));
    }
  }

 private:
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
