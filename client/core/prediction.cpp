#include "client/core/prediction.hpp"

#include <algorithm>

namespace patina {
namespace {

constexpr double longest_fade = 3;  // Metres.
constexpr double fade_seconds = 0.08;

}  // namespace

void Prediction::step(const Input& input, const Course& course, Time start, Time end) {
  const Ground next = walk(course.terrain, predicted_, input, course.gait, course.rate);
  stride_ = untaken_stride(start) + (next.at - predicted_.at);
  stride_start_ = start;
  stride_end_ = std::max(end, start + Time{1});
  predicted_ = next;
}

void Prediction::correct(Ground confirmed, const std::deque<Input>& unacknowledged,
                         const Course& course, Time now) {
  for (const Input& input : unacknowledged) {
    confirmed = walk(course.terrain, confirmed, input, course.gait, course.rate);
  }
  const Vec2 shift = predicted_.at - confirmed.at;
  last_correction_ = started_ ? length(shift) : 0;
  const bool fades = started_ && last_correction_ <= longest_fade;
  error_ = fades ? fading_error(now) + shift : Vec2{};
  corrected_at_ = now;
  predicted_ = confirmed;
  started_ = true;
}

Ground Prediction::drawn(Time now) const {
  Ground shown = predicted_;
  shown.at = shown.at - untaken_stride(now) + fading_error(now);
  return shown;
}

Vec2 Prediction::fading_error(Time now) const {
  return error_ * std::exp(-std::max(to_seconds(now - corrected_at_), 0.0) / fade_seconds);
}

Vec2 Prediction::untaken_stride(Time now) const {
  return stride_ *
         std::clamp(to_seconds(stride_end_ - now) / to_seconds(stride_end_ - stride_start_), 0.0,
                    1.0);
}

}  // namespace patina
