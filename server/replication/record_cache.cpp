#include "server/replication/record_cache.hpp"

#include <utility>

#include "common/assert.hpp"
#include "common/memory/clear_and_trim.hpp"

namespace patina {
namespace {

// More are checked than were added, so the cache cannot outgrow what is seen by much.
constexpr std::size_t least_checks_per_tick = 32;
constexpr std::size_t checks_per_addition = 2;
constexpr Tick before_any_tick{-1};

}  // namespace

RecordCache::RecordCache(MapSize map)
    : columns_(map.width / block_side + 1),
      rows_(map.height / block_side + 1),
      marks_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_),
             before_any_tick) {}

void RecordCache::add(NewlyPublished fresh) {
  const std::uint32_t index = index_of(fresh.entity->id);
  if (index >= carries_nothing_.size()) {
    carries_nothing_.resize(index + std::size_t{1});
    is_mover_.resize(index + std::size_t{1});
    priorities_.resize(index + std::size_t{1}, Priority::item);
  }
  carries_nothing_[index] = !fresh.has_inventory;
  priorities_[index] = fresh.priority;
  PATINA_ASSERT(!by_index_[index]);
  roster_.push_back(fresh.entity->id);
  ++added_;
  by_index_.write(index) = std::move(fresh.entity);
}

void RecordCache::remove(EntityId id) {
  by_index_.write(index_of(id)).reset();
  carries_nothing_[index_of(id)] = is_mover_[index_of(id)] = false;
}

void RecordCache::mark(const InterestArea& area, Tick tick) {
  last_marked_ = tick;
  const auto [x, y] = area.from;
  const int reach = area.reach();
  for (int row = std::max(y - reach, 0) / block_side;
       row <= std::min((y + reach) / block_side, rows_ - 1); ++row) {
    for (int column = std::max(x - reach, 0) / block_side;
         column <= std::min((x + reach) / block_side, columns_ - 1); ++column) {
      marks_[block_number(column, row)] = tick;
    }
  }
}

std::span<const EntityId> RecordCache::unseen_in(Tick tick) {
  clear_and_trim(unseen_);
  if (last_marked_ != tick) unseen_.swap(roster_);
  for (std::size_t checks = least_checks_per_tick + checks_per_addition * std::exchange(added_, 0);
       checks > 0 && !roster_.empty(); --checks) {
    if (next_to_check_ >= roster_.size()) next_to_check_ = 0;
    const Spot spot = spot_of(find(roster_[next_to_check_]));
    if (spot != nowhere && was_marked(spot, tick)) {
      ++next_to_check_;
    } else {
      unseen_.push_back(std::exchange(roster_[next_to_check_], roster_.back()));
      roster_.pop_back();
    }
  }
  return unseen_;
}

}  // namespace patina
