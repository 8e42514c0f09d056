// Where the player's own character is drawn: ahead of the server by the inputs still on their way.
#pragma once

#include <deque>

#include "common/space/movement.hpp"

namespace patina {

class Prediction {
 public:
  struct Course {
    Terrain terrain;
    Gait gait;
    TickRate rate;
  };

  // The step is drawn from `start` to `end`.
  void step(const Input& input, const Course& course, Time start, Time end);
  // Starts again from the server's word. What that changes is faded in, unless it is a teleport.
  void correct(Ground confirmed, const std::deque<Input>& unacknowledged, const Course& course,
               Time now);

  [[nodiscard]] Ground drawn(Time now) const;
  // How far the last `correct` moved the prediction, in metres.
  [[nodiscard]] double last_correction() const { return last_correction_; }

 private:
  [[nodiscard]] Vec2 fading_error(Time now) const;
  [[nodiscard]] Vec2 untaken_stride(Time now) const;

  bool started_ = false;
  Ground predicted_;
  Vec2 stride_;  // The last step, with what was left to draw of the one before.
  Time stride_start_{};
  Time stride_end_{1};
  Vec2 error_;
  Time corrected_at_{};
  double last_correction_ = 0;
};

}  // namespace patina
