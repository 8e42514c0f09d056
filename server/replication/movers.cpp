#include "server/replication/movers.hpp"

namespace patina {

MoverId Movers::add(EntityId id) {
  if (free_.empty()) {
    free_.push_back(static_cast<MoverId>(movers_.size()));
    movers_.emplace_back();
  }
  const MoverId mover = free_.back();
  free_.pop_back();
  movers_[raw(mover)] = {id};
  return mover;
}

void Movers::move(MoverId mover, Pose pose, Spot spot) {
  constexpr int out_of_reach = Nudge::reach + 1;
  Mover& was = movers_[raw(mover)];
  const int steps = pose.floor != was.pose.floor
                        ? out_of_reach
                        : std::max(std::abs(pose.x - was.pose.x), std::abs(pose.y - was.pose.y));
  const std::uint32_t driven =
      pose != was.pose ? static_cast<std::uint32_t>(std::clamp(steps, 1, out_of_reach)) : 0;
  was = {was.id, pose, was.odometer + driven, spot};
}

void Movers::retire(MoverId mover) {
  movers_[raw(mover)].spot = nowhere;
  retired_.push_back(mover);
}

std::vector<EntityId> Movers::begin_tick(Ticks rest_ticks) {
  free_.insert(free_.end(), retired_.begin(), retired_.end());
  retired_.clear();
  std::vector<EntityId> rested;
  for (Mover& mover : movers_) {
    if (mover.spot != nowhere && ++mover.rested > rest_ticks) rested.push_back(mover.id);
  }
  return rested;
}

}  // namespace patina
