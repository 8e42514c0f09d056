#include "server/replication/knowledge.hpp"

#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

// For planning: a record's usual size, and the least that anything takes.
constexpr std::size_t usual_record_bytes = 24;
constexpr std::size_t least_entry_bytes = 3;

}  // namespace

Knowledge::~Knowledge() {
  for (const auto& [id, known] : known_) {
    if (known.entity != nullptr) publisher_.unwatch(*known.entity);
  }
}

void Knowledge::show(EntityId id, Sequence next_sequence) {
  if (Known& known = known_[id]; known.entity == nullptr) {
    known.entity = &publisher_.watch(id);
    known.sent_in = 0;
    enqueue(id, known);
    if (!publisher_.at_rest(*known.entity)) open_track(known, next_sequence);
  }
  for (const EntityId item : carried_by(publisher_.world(), id)) show(item, next_sequence);
}

void Knowledge::hide(EntityId id) {
  if (const auto found = known_.find(id);
      found != known_.end() && found->second.entity != nullptr) {
    Known& known = found.value();
    enqueue(id, known);
    close_track(known);
    publisher_.unwatch(*known.entity);
    known = {.queued = true, .ever_sent = known.ever_sent};
  }
  for (const EntityId item : carried_by(publisher_.world(), id)) hide(item);
}

void Knowledge::refresh(const Notice& notice, Sequence next_sequence) {
  const auto found = known_.find(notice.id);
  if (found == known_.end() || found->second.entity == nullptr) return;
  Known& known = found.value();
  if ((notice.flags & Notice::started_moving) != 0) open_track(known, next_sequence);
  if ((notice.flags & Notice::changed) != 0 ||
      ((notice.flags & Notice::changed_for_owner) != 0 && owns(*known.entity))) {
    enqueue(notice.id, known);
  }
}

void Knowledge::close_track(EntityId id) { close_track(known_.at(id)); }

void Knowledge::enqueue(EntityId id, Known& known) {
  const bool own = known.entity != nullptr && owns(*known.entity);
  if (!std::exchange(known.queued, true)) {
    queue_.push_back(
        {id, publisher_.tick(), known.entity != nullptr ? known.entity->spot : nowhere, own});
  } else if (own) {
    std::ranges::find(queue_, id, &Queued::id)->own = true;
  }
}

void Knowledge::open_track(Known& known, Sequence next_sequence) {
  if (known.track != Motion::no_track) return;
  known.track = motion_.open(*known.entity, next_sequence, known.entity->id == avatar_);
}

void Knowledge::close_track(Known& known) {
  if (known.track != Motion::no_track) motion_.close(std::exchange(known.track, Motion::no_track));
}

// An owner's record has more than any version does, so nothing can be patched onto it.
std::string_view Knowledge::record_for(Known& known) {
  Published& entity = *known.entity;
  if (owns(entity)) return publisher_.owner_record(entity);
  const bool holds_previous = known.confirmed != 0 && known.confirmed + 1 == entity.version;
  return holds_previous && !entity.patch.empty() ? entity.patch : publisher_.whole_record(entity);
}

void Knowledge::write(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                      const Horizon& horizon) {
  if (writer.size() + queue_.size() * usual_record_bytes > limit) {
    const Tick tick = publisher_.tick();
    const auto most =
        static_cast<std::ptrdiff_t>(std::min(queue_.size(), limit / least_entry_bytes));
    std::ranges::partial_sort(
        queue_, queue_.begin() + most, std::greater{}, [&](const Queued& next) {
          return std::pair{next.own, horizon.urgency(next.spot, tick - next.since)};
        });
  }

  auto next = queue_.begin();
  for (bool first = true; next != queue_.end(); ++next) {
    const auto found = known_.find(next->id);
    Known& known = found.value();
    if (known.entity == nullptr && !known.ever_sent) {
      known_.erase(found);
      continue;
    }
    const std::string_view record = known.entity != nullptr ? record_for(known) : "";
    const std::size_t bytes = record.empty() ? DeltaWriter::max_removal_bytes : record.size();
    if (!std::exchange(first, false) && writer.size() + bytes > limit) break;
    if (record.empty()) writer.add_removal(next->id);
    writer.add_field(record);

    known.sent = known.entity != nullptr && !owns(*known.entity) ? known.entity->version : 0;
    if (known.sent == 0) known.confirmed = 0;
    known.sent_in = sequence;
    known.queued = false;
    known.ever_sent = true;
    sent_.add({sequence, next->id});
  }
  queue_.erase(queue_.begin(), next);
}

void Knowledge::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    const auto found = known_.find(sent.id);
    if (found == known_.end() || found->second.sent_in != sent.sequence) return;
    Known& known = found.value();
    if (fate != Fate::applied) {
      enqueue(sent.id, known);
    } else if (known.entity != nullptr) {
      known.confirmed = known.sent;
    } else {
      known_.erase(found);
    }
  });
}

}  // namespace patina
