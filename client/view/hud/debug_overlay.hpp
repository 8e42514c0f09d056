// The overlay for developers: how the connection and the frames are doing, and one entity's Bundle.
#pragma once

#include <deque>

#include "client/view/frame.hpp"
#include "client/view/view_context.hpp"

namespace patina {

struct FrameCost {
  Time cpu{};  // Before the graphics driver.
  int draw_calls = 0;
};

class DebugOverlay {
 public:
  // Loss and bytes are of the last so long.
  static constexpr Time span = std::chrono::seconds{4};

  // Call at least once a frame.
  void note(const LinkTally& link, std::uint64_t received_bytes, FrameCost cost, Time now);
  // `pointed` may be null.
  void draw(const ViewContext& context, const Mirrored* pointed, Frame& frame) const;

 private:
  struct Sample {
    Time at{};
    LinkTally link{};
    std::uint64_t received_bytes = 0;
    FrameCost cost{};
  };

  std::deque<Sample> samples_;  // A few a second, so that the numbers can be read.
};

}  // namespace patina
