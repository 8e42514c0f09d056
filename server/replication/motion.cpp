#include "server/replication/motion.hpp"

#include "common/prefetch.hpp"

namespace patina {
namespace {

// What they usually take, for planning.
constexpr std::size_t nudge_bytes = 5;
constexpr std::size_t placement_bytes = 22;

}  // namespace

void Motion::resolve(const Receipt& receipt) {
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (sent.track >= lines_.size()) return;
    Line& line = lines_[sent.track];
    if (sent.sequence < line.opened_in) return;
    if (fate == Fate::applied) {
      line.placed = true;
      line.confirmed = sent.odometer;
    } else if (line.sent == sent.odometer) {
      line.must_send = true;
    }
  });
}

// The lowest free number, as those below 128 take one byte.
void Motion::open(MoverId mover, Sequence next_sequence) {
  if (std::ranges::find(lines_, mover, &Line::mover) != lines_.end()) return;
  const auto number = static_cast<std::size_t>(
      std::ranges::find(lines_, MoverId::none, &Line::mover) - lines_.begin());
  if (number == no_track) return;
  if (number == lines_.size()) lines_.emplace_back();
  lines_[number] = {.mover = mover, .opened_in = next_sequence};
  if (movers_[mover].id == avatar_) own_ = static_cast<Track>(number);
}

void Motion::survey(const Horizon& horizon, Records& records) {
  due_.clear();
  next_due_ = 0;
  due_bytes_ = 0;
  Track track = no_track;
  for (Line& line : lines_) {
    ++track;
    if (line.mover == MoverId::none) continue;
    const Mover& mover = movers_[line.mover];
    if (!horizon.covers(mover.spot)) {
      if (mover.spot == nowhere && !line.settled(mover)) {
        records.owe(mover.id, spot_of(to_ground(mover.pose).at), track == own_);
      }
      line = {};
      if (track == own_) own_ = no_track;
    } else if (track != own_ && line.has_news(mover)) {
      due_.push_back(track);
      due_bytes_ += line.can_nudge(mover) ? nudge_bytes : placement_bytes;
      if (line.waited_ticks < std::numeric_limits<std::uint16_t>::max()) ++line.waited_ticks;
    }
  }
  while (!lines_.empty() && lines_.back().mover == MoverId::none) lines_.pop_back();
}

void Motion::prioritise(const Horizon& horizon) {
  std::ranges::sort(due_, std::greater{}, [&](Track track) {
    return horizon.urgency(movers_[lines_[track].mover].spot, lines_[track].waited_ticks - 1);
  });
}

bool Motion::has_own_news() const {
  if (own_ == no_track) return false;
  const Line& line = lines_[own_];
  return line.has_news(movers_[line.mover]);
}

void Motion::write_own(DeltaWriter& writer, Sequence sequence) {
  if (own_ != no_track && !lines_[own_].settled(movers_[lines_[own_].mover])) {
    write_one(writer, own_, sequence);
  }
}

void Motion::write(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  for (; next_due_ < due_.size(); ++next_due_) {
    const Line& line = lines_[due_[next_due_]];
    const bool nudge = line.can_nudge(movers_[line.mover]);
    const auto most = nudge ? DeltaWriter::max_nudge_bytes : DeltaWriter::max_placement_bytes;
    if (writer.size() + most > limit) return;
    write_one(writer, due_[next_due_], sequence);
    due_bytes_ -= nudge ? nudge_bytes : placement_bytes;
  }
}

inline void Motion::write_one(DeltaWriter& writer, Track track, Sequence sequence) {
  Line& line = lines_[track];
  const Mover& mover = movers_[line.mover];
  if (line.can_nudge(mover)) {
    writer.add(track, nudge_to(mover.pose));
  } else {
    writer.add(Placement{track, mover.id, mover.pose});
  }
  line.sent = mover.odometer;
  line.must_send = false;
  line.waited_ticks = 0;
  sent_.add({sequence, line.sent, track});
}

void Motion::prefetch_state() const {
  prefetch(lines_);
  prefetch(due_);
  prefetch(sent_.all());
}

}  // namespace patina
