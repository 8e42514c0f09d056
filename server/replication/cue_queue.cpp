#include "server/replication/cue_queue.hpp"

#include <algorithm>

#include "common/prefetch.hpp"

namespace patina {

void CueQueue::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](Entry& cue, Fate fate) {
    if (fate != Fate::lost) return;
    const auto place = std::ranges::upper_bound(waiting_, cue.tick, {}, &Entry::tick);
    waiting_.insert(place, std::move(cue));
  });
}

void CueQueue::drop_stale(Tick tick, TickRate rate) {
  auto kept = waiting_.end() - static_cast<std::ptrdiff_t>(std::min(waiting_.size(), max_waiting));
  while (kept != waiting_.end() && rate.seconds(tick - kept->tick) > max_age_seconds) ++kept;
  waiting_.erase(waiting_.begin(), kept);
}

void CueQueue::write(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  auto cue = waiting_.begin();
  for (; cue != waiting_.end(); ++cue) {
    if (cue != waiting_.begin() && writer.size() + cue->field.size() > limit) break;
    writer.add_field(cue->field);
    cue->sequence = sequence;
    sent_.add(std::move(*cue));
  }
  waiting_.erase(waiting_.begin(), cue);
}

void CueQueue::prefetch_state() const {
  constexpr std::size_t usual_count = 3;
  prefetch(waiting_, usual_count);
  prefetch(sent_.all(), usual_count);
}

}  // namespace patina
