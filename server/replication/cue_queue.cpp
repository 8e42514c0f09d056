#include "server/replication/cue_queue.hpp"

#include <algorithm>

namespace patina {

void CueQueue::write(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  for (bool first = true; has_news(); first = false) {
    Entry& cue = waiting_.front();
    if (!first && writer.size() + cue.field.size() > limit) return;
    writer.add_field(cue.field);
    cue.sequence = sequence;
    sent_.add(std::move(cue));
    waiting_.pop_front();
  }
}

void CueQueue::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](Entry& cue, Fate fate) {
    if (fate != Fate::lost || waiting_.size() == max_waiting) return;
    const auto place = std::ranges::upper_bound(waiting_, cue.tick, {}, &Entry::tick);
    waiting_.insert(place, std::move(cue));
  });
}

}  // namespace patina
