#include "server/replication/pending_updates.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "common/memory/clear_and_trim.hpp"

namespace patina {
namespace {

using Kind = PendingUpdate::Kind;

constexpr int ranks_per_priority = 40;
constexpr std::size_t rank_count = ranks_per_priority * (raw(Priority::item) + std::size_t{1});

// The least goes first.
std::size_t rank_of(const PendingUpdate& update, Spot centre) {
  const int tiles =
      std::max(std::abs(update.spot.x - centre.x), std::abs(update.spot.y - centre.y));
  const int rank = raw(update.priority) * ranks_per_priority +
                   (update.kind == Kind::removal ? 0 : std::min(tiles + 1, ranks_per_priority - 1));
  return static_cast<std::size_t>(rank);
}

}  // namespace

void PendingUpdates::begin_tick() {
  if (std::exchange(is_filed_, false)) {
    list_.clear();
    if (backlog_->size() == 0) backlog_.reset();
  }
  sorted_ = std::min(sorted_, static_cast<std::uint32_t>(list_.size()));
  if (list_.empty()) {
    listed_ticks_ = 0;
    // A whole new view is sent now and then, and a thousand clients must not each keep room for
    // one.
    constexpr std::size_t ample = 128;
    return clear_and_trim(list_, ample);
  }
  ++listed_ticks_;
  // The list may name an entity twice, so only a look at the entity can tell what to send by now.
  for (PendingUpdate& update : list_) {
    update.patch = {};
    update.only_key = Key::none;
    update.kind = Kind::change;
  }
}

void PendingUpdates::finish_adding(Spot centre, bool all_fit, std::vector<PendingUpdate>& spare) {
  if (!backlog_ && list_.size() <= max_listed && listed_ticks_ < max_listed_ticks) {
    if (!all_fit) sort(centre, spare);
    return;
  }
  if (!backlog_) backlog_ = std::make_unique<Backlog>(list_.size());
  for (std::uint32_t place = 0; place < list_.size(); ++place) backlog_->add(list_[place], place);
  backlog_->rank_from(centre);
  is_filed_ = true;
}

// A counting sort of those that are new, and a merge from the back, where most of them belong.
void PendingUpdates::sort(Spot centre, std::vector<PendingUpdate>& spare) {
  const auto fresh = std::span(list_).subspan(sorted_);
  if (fresh.empty()) return;
  std::array<std::uint32_t, rank_count> ends{};
  for (const PendingUpdate& update : fresh) ++ends[rank_of(update, centre)];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  spare.resize(std::max(spare.size(), fresh.size()));
  for (const PendingUpdate& update : fresh) spare[--ends[rank_of(update, centre)]] = update;

  std::size_t older = sorted_;
  std::size_t place = list_.size();
  for (const PendingUpdate& update : std::span(spare).first(fresh.size())) {
    while (older > 0 && rank_of(list_[older - 1], centre) < rank_of(update, centre))
      list_[--place] = list_[--older];
    list_[--place] = update;
  }
  sorted_ = static_cast<std::uint32_t>(list_.size());
}

PendingUpdate PendingUpdates::next_of_backlog() {
  const auto& [id, tag, priority, kind] = backlog_->next();
  // A tag from an earlier tick matches nothing, as a second update would have erased it.
  if (tag < list_.size() && list_[tag].id == id) return list_[tag];
  return {.id = id, .priority = priority, .kind = kind};
}

void PendingUpdates::list_ids(std::vector<EntityId>& ids) const {
  if (backlog_) backlog_->list(ids);
  for (const PendingUpdate& update : listed()) ids.push_back(update.id);
}

}  // namespace patina
