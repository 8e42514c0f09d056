#include "server/replication/records.hpp"

#include <limits>
#include <tuple>

#include "common/prefetch.hpp"

namespace patina {
namespace {

constexpr std::size_t small_entry_bytes = 12;
// With more than this unsettled, a whole record is cheaper than the search for the entity.
constexpr std::size_t max_searched = 256;

}  // namespace

void Records::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (fate == Fate::applied) return;
    const Published* entity = publisher_.shelf().find(sent.id);
    owe(sent.id, sent.spot, sent.id == avatar_ || (entity != nullptr && entity->holder == avatar_));
  });
  distinct_ = std::min(distinct_, queue_.size());
  if (queue_.size() > distinct_ + distinct_ / 8) drop_repeats();
  backlog_ = queue_.size();
}

// Keeps the oldest of each, so the queue is bounded by the entities and not by their changes.
void Records::drop_repeats() {
  std::ranges::sort(queue_, {}, [](const Owed& owed) {
    return std::tuple{owed.id, !owed.own, owed.since};
  });
  const auto repeats = std::ranges::unique(queue_, {}, &Owed::id);
  queue_.erase(repeats.begin(), repeats.end());
  distinct_ = queue_.size();
}

void Records::owe_patch(const Notice& notice) {
  const auto names_it = [&](const auto& entry) { return entry.id == notice.id; };
  const bool settled = backlog_ + sent_.all().size() <= max_searched &&
                       std::ranges::none_of(std::span(queue_).first(backlog_), names_it) &&
                       std::ranges::none_of(sent_.all(), names_it);
  queue_.push_back({.id = notice.id,
                    .since = publisher_.tick(),
                    .spot = notice.to,
                    .patch = settled ? notice.patch : Encoded{}});
}

void Records::prioritise(const Horizon& horizon, std::size_t budget_bytes) {
  for (Owed& owed : queue_) {
    owed.urgency = owed.own ? std::numeric_limits<float>::max()
                            : horizon.urgency(owed.spot, publisher_.tick() - owed.since);
  }
  const auto cut = queue_.begin() + static_cast<std::ptrdiff_t>(std::min(
                                        queue_.size(), budget_bytes / small_entry_bytes + 1));
  std::ranges::nth_element(queue_, cut, std::greater{}, &Owed::urgency);
  std::ranges::sort(queue_.begin(), cut, std::greater{}, &Owed::urgency);
}

std::string_view Records::record_for(const Owed& owed, const Horizon& horizon) {
  if (owed.since == publisher_.tick() && (owed.gone || owed.patch.size > 0)) {
    return publisher_.bytes_of(owed.patch);
  }
  Published* entity = publisher_.shelf().find(owed.id);
  if (!horizon.covers(publisher_.shelf().spot_of(entity))) return {};
  if (veil_ != nullptr && !veil_->shows(owed.id)) return {};
  if (entity->id == avatar_ || entity->holder == avatar_) return publisher_.owner_record(*entity);
  return publisher_.whole_record(*entity);
}

void Records::write(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                    const Horizon& horizon) {
  auto next = queue_.begin();
  for (; next != queue_.end(); ++next) {
    const std::string_view record = record_for(*next, horizon);
    const std::size_t bytes = record.empty() ? DeltaWriter::max_removal_bytes : record.size();
    if (next != queue_.begin() && writer.size() + bytes > limit) break;
    if (record.empty()) {
      writer.add_removal(next->id);
    } else {
      writer.add_field(record);
    }
    sent_.add({next->id, sequence, next->spot});
  }
  queue_.erase(queue_.begin(), next);
}

void Records::list_unsettled(std::vector<EntityId>& ids) const {
  for (const Owed& owed : queue_) ids.push_back(owed.id);
  for (const Sent& sent : sent_.all()) ids.push_back(sent.id);
}

void Records::prefetch_state() const {
  constexpr std::size_t usual_count = 6;
  prefetch(queue_, usual_count);
  prefetch(sent_.all(), usual_count);
}

}  // namespace patina
