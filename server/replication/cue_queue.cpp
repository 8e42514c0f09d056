#include "server/replication/cue_queue.hpp"

#include <algorithm>

namespace patina {

void CueQueue::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Entry& cue, Fate fate) {
    if (fate != Fate::lost) return;
    const auto is_later = [&](const Entry& other) { return other.tick32 - cue.tick32 > 0; };
    waiting_.insert(std::ranges::find_if(waiting_, is_later), cue);
  });
}

void CueQueue::add(Tick32 now, std::string_view encoded) {
  Entry& cue = waiting_.emplace_back();
  cue.tick32 = now;
  cue.size = static_cast<std::uint8_t>(encoded.copy(cue.bytes.data(), cue.bytes.size()));
}

void CueQueue::drop_stale(Tick32 now, TickRate rate) {
  auto kept = waiting_.end() - static_cast<std::ptrdiff_t>(std::min(waiting_.size(), max_waiting));
  while (kept != waiting_.end() && rate.seconds(now - kept->tick32) > max_age_seconds) ++kept;
  waiting_.erase(waiting_.begin(), kept);
}

void CueQueue::write(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  auto cue = waiting_.begin();
  for (; cue != waiting_.end(); ++cue) {
    if (cue != waiting_.begin() && writer.size() + cue->size > limit) break;
    writer.add_cue({cue->bytes.data(), cue->size});
    cue->sequence = sequence;
    sent_.add(*cue);
  }
  drop_oldest(waiting_, cue - waiting_.begin());
}

void CueQueue::list_state(PrefetchQueue& queue) const {
  constexpr std::size_t usual_count = 4;
  queue.add(waiting_, usual_count);
  queue.add(sent_.all(), usual_count);
}

}  // namespace patina
