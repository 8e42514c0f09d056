#include "server/replication/motion.hpp"

namespace patina {
namespace {

// What they usually take, for planning.
constexpr std::size_t nudge_bytes = 5;
constexpr std::size_t placement_bytes = 22;

}  // namespace

// The lowest free number, as those below 128 take one byte.
Track Motion::open(const Published& entity, Sequence next_sequence, bool own) {
  const auto number =
      static_cast<std::size_t>(std::ranges::find(lines_, nullptr, &Line::entity) - lines_.begin());
  if (number == no_track) return no_track;
  if (number == lines_.size()) lines_.emplace_back();
  lines_[number] = {.entity = &entity,
                    .opened_in = next_sequence,
                    .waiting_since = static_cast<std::uint32_t>(entity.moved_at)};
  if (own) own_ = static_cast<Track>(number);
  return static_cast<Track>(number);
}

void Motion::close(Track track) {
  lines_[track] = {};
  if (track == own_) own_ = no_track;
  while (!lines_.empty() && lines_.back().entity == nullptr) lines_.pop_back();
}

void Motion::survey(const Publisher& publisher, std::vector<EntityId>& rested) {
  due_.clear();
  next_due_ = 0;
  due_bytes_ = 0;
  for (std::size_t track = 0; track < lines_.size(); ++track) {
    const Line& line = lines_[track];
    if (line.entity == nullptr) continue;
    if (line.entity->holder != EntityId::none || line.settled()) {
      if (publisher.at_rest(*line.entity)) rested.push_back(line.entity->id);
    } else if (line.sent_in == 0 || line.sent != line.entity->odometer) {
      due_.push_back(static_cast<Track>(track));
      due_bytes_ += line.can_nudge() ? nudge_bytes : placement_bytes;
    }
  }
}

void Motion::write_own(DeltaWriter& writer, Sequence sequence, Tick tick) {
  if (own_ == no_track || lines_[own_].settled()) return;
  if (lines_[own_].entity->holder == EntityId::none) write_one(writer, own_, sequence, tick);
}

void Motion::write(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                   const Horizon& horizon, Tick tick) {
  if (next_due_ == 0 && writer.size() + due_bytes_ + DeltaWriter::max_placement_bytes > limit) {
    std::ranges::sort(due_, std::greater{}, [&](Track track) {
      const Line& line = lines_[track];
      return horizon.urgency(line.entity->spot,
                             static_cast<std::uint32_t>(tick) - line.waiting_since);
    });
  }
  for (; has_news(); ++next_due_) {
    const Track track = due_[next_due_];
    const bool nudge = lines_[track].can_nudge();
    if (track != own_) {
      const auto most = nudge ? DeltaWriter::max_nudge_bytes : DeltaWriter::max_placement_bytes;
      if (writer.size() + most > limit) return;
      write_one(writer, track, sequence, tick);
    }
    due_bytes_ -= nudge ? nudge_bytes : placement_bytes;
  }
}

void Motion::write_one(DeltaWriter& writer, Track track, Sequence sequence, Tick tick) {
  Line& line = lines_[track];
  if (line.can_nudge()) {
    writer.add(track, nudge_to(line.entity->pose));
  } else {
    writer.add(Placement{track, line.entity->id, line.entity->pose});
  }
  line.sent = line.entity->odometer;
  line.sent_in = sequence;
  line.waiting_since = static_cast<std::uint32_t>(tick + 1);
  sent_.add({sequence, line.sent, track});
}

void Motion::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (sent.track >= lines_.size()) return;
    Line& line = lines_[sent.track];
    if (line.entity == nullptr || sent.sequence < line.opened_in) return;
    if (fate == Fate::applied) {
      line.placed = true;
      line.confirmed = sent.odometer;
    } else if (line.sent_in == sent.sequence) {
      line.sent_in = 0;
    }
  });
}

}  // namespace patina
