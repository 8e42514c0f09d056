#include "client/core/trail.hpp"

#include <algorithm>

namespace patina {
namespace {

// A longer jump between two poses is a teleport, and is not drawn as a slide.
constexpr double longest_slide = 8;

}  // namespace

void Trail::add(Tick tick, Pose pose) {
  // After a rest, set off from the moment now being drawn, or the entity would jump.
  const Tick drawn = tick - interpolation_delay_ticks;
  if (back(0).tick < drawn) push({drawn, back(0).pose});
  if (back(0).tick >= tick) --count_;
  push({tick, pose});
}

Ground Trail::at(double tick) const {
  const std::size_t kept = std::min(count_, samples_.size());
  for (std::size_t steps = 0; steps < kept; ++steps) {
    const Sample& earlier = back(steps);
    const double since = tick - static_cast<double>(earlier.tick);
    if (since < 0) continue;
    const Ground from = to_ground(earlier.pose);
    if (steps == 0) return from;

    const Sample& later = back(steps - 1);
    const Ground to = to_ground(later.pose);
    if (distance(from.at, to.at) > longest_slide) return from;
    const double share = since / static_cast<double>(later.tick - earlier.tick);
    return {lerp(from.at, to.at, share), from.floor, lerp(from.facing, to.facing, share)};
  }
  return to_ground(back(kept - 1).pose);
}

void Trail::push(const Sample& sample) { samples_[count_++ % samples_.size()] = sample; }

const Trail::Sample& Trail::back(std::size_t steps) const {
  return samples_[(count_ - 1 - steps) % samples_.size()];
}

}  // namespace patina
