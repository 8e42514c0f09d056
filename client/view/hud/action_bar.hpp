// The game's actions that have a cooldown or are held, each with its key and its state.
#pragma once

#include <span>
#include <string>

#include "client/view/frame.hpp"

namespace patina {

struct ActionStatus {
  std::string key{};
  std::string label{};
  double seconds_left = 0;  // Of its cooldown.
  double cooldown_seconds = 0;
  bool is_active = false;
};

// In the bottom right corner.
void draw_action_bar(std::span<const ActionStatus> actions, Frame& frame);

}  // namespace patina
