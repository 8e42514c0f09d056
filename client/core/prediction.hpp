// Where the player's own character is drawn: ahead of the server by the inputs still on their way.
#pragma once

#include <deque>

#include "common/movement.hpp"

namespace patina {

class Prediction {
 public:
  struct Terrain {
    const TileMap& map;
    Gait gait;
    TickRate rate;
  };

  void step(const Input& input, const Terrain& terrain, Time now);
  // Starts again from the server's word. What that changes is faded in, unless it is a teleport.
  void correct(Ground confirmed, const std::deque<Input>& unacknowledged, const Terrain& terrain,
               Time now);

  [[nodiscard]] Ground drawn(Time now, TickRate rate) const;
  // How far the last `correct` moved the prediction, in metres.
  [[nodiscard]] double last_correction() const { return last_correction_; }

 private:
  [[nodiscard]] Vec2 fading_error(Time now) const;
  [[nodiscard]] Vec2 untaken_stride(Time now, TickRate rate) const;

  bool started_ = false;
  Ground predicted_;
  Vec2 stride_;  // The last step, which is drawn over the tick after it.
  Time stepped_at_{};
  Vec2 error_;
  Time corrected_at_{};
  double last_correction_ = 0;
};

}  // namespace patina
