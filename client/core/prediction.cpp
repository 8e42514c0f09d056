#include "client/core/prediction.hpp"

#include <algorithm>

namespace patina {
namespace {

constexpr double longest_fade = 3;  // Metres.
constexpr double fade_seconds = 0.08;

}  // namespace

void Prediction::step(const Input& input, const Terrain& terrain, Time now) {
  const Ground next = walk(terrain.map, predicted_, input, terrain.gait, terrain.rate);
  stride_ = untaken_stride(now, terrain.rate) + (next.at - predicted_.at);
  stepped_at_ = now;
  predicted_ = next;
}

void Prediction::correct(Ground confirmed, const std::deque<Input>& unacknowledged,
                         const Terrain& terrain, Time now) {
  for (const Input& input : unacknowledged) {
    confirmed = walk(terrain.map, confirmed, input, terrain.gait, terrain.rate);
  }
  const Vec2 shift = predicted_.at - confirmed.at;
  last_correction_ = started_ ? length(shift) : 0;
  const bool fades = started_ && last_correction_ <= longest_fade;
  error_ = fades ? fading_error(now) + shift : Vec2{};
  corrected_at_ = now;
  predicted_ = confirmed;
  started_ = true;
}

Ground Prediction::drawn(Time now, TickRate rate) const {
  Ground shown = predicted_;
  shown.at = shown.at - untaken_stride(now, rate) + fading_error(now);
  return shown;
}

Vec2 Prediction::fading_error(Time now) const {
  return error_ * std::exp(-std::max(to_seconds(now - corrected_at_), 0.0) / fade_seconds);
}

Vec2 Prediction::untaken_stride(Time now, TickRate rate) const {
  return stride_ * std::clamp(1 - to_seconds(now - stepped_at_) * rate.per_second, 0.0, 1.0);
}

}  // namespace patina
