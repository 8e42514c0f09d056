#include "server/replication/movers.hpp"

#include <utility>

namespace patina {

std::span<const EntityId> Movers::begin_tick(Tick32 now, Ticks rest_ticks) {
  now_ = now;
  auto kept = retired_.begin();
  for (; kept != retired_.end() && now - kept->first >= look_period_ticks; ++kept) {
    free_.push_back(kept->second);
  }
  retired_.erase(retired_.begin(), kept);
  rested_.clear();
  for (std::size_t number = 0; number < movers_.size(); ++number) {
    const Mover& mover = movers_[number];
    if (mover.spot != nowhere && now - mover.moved > rest_ticks)
      rested_.push_back(histories_[number].id);
  }
  return rested_;
}

MoverId Movers::add(EntityId id, Pose pose) {
  if (free_.empty()) {
    free_.push_back(static_cast<MoverId>(movers_.size()));
    movers_.emplace_back();
    histories_.emplace_back();
  }
  const MoverId mover = free_.back();
  free_.pop_back();
  movers_[raw(mover)] = {.moved = now_};
  histories_[raw(mover)] = {.id = id, .pose = pose, .samples = {PoseSample{now_}}};
  return mover;
}

void Movers::move(MoverId mover, Pose pose, Spot spot) {
  constexpr int out_of_reach = Nudge::reach + 1;
  MoveHistory& history = histories_[raw(mover)];
  const Pose was = std::exchange(history.pose, pose);
  const int steps = pose.floor != was.floor
                        ? out_of_reach
                        : std::max(std::abs(pose.x - was.x), std::abs(pose.y - was.y));
  history.odometer += static_cast<std::uint32_t>(std::min(steps, out_of_reach));

  const auto steps_since = [&](std::uint32_t number) {
    return history.odometer - history.sample(number).odometer;
  };
  const bool takes_a_sample = steps_since(history.end - 1) >= steps_between_samples;
  while (history.oldest != history.end && steps_since(history.oldest) > Nudge::reach)
    ++history.oldest;
  if (takes_a_sample) history.sample(history.end++) = {now_, history.odometer};

  // One that only turns, for ever, must not be left with a Tick32 too old to compare.
  Tick32& since = history.sample(history.oldest).tick32;
  constexpr std::int32_t oldest_ticks = 1 << 20;
  if (now_ - since > oldest_ticks) since = now_ + -oldest_ticks;
  Mover& shown = movers_[raw(mover)];
  shown = {spot, nudge_to(pose), pose != was ? now_ : shown.moved, since};
}

void Movers::retire(MoverId mover) {
  movers_[raw(mover)].spot = nowhere;
  retired_.emplace_back(now_, mover);
}

}  // namespace patina
