// What the frames of a game have cost, for --stats.
#pragma once

#include <cstddef>
#include <deque>
#include <string>

#include "client/view/hud/debug_overlay.hpp"

namespace patina {

class FrameLog {
 public:
  // The latest so many count.
  static constexpr std::size_t max_frames = 100'000;

  void note(FrameCost cost, std::size_t items_in_view);
  // One line of JSON, about the frames that showed at least 99% of the most items that any did.
  [[nodiscard]] std::string summary() const;

 private:
  struct Entry {
    FrameCost cost{};
    std::size_t items = 0;
  };

  std::deque<Entry> frames_;
};

}  // namespace patina
