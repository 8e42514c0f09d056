// What stays in one place on screen, apart from the slots: health, pouch, key hints and notices.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/view/frame.hpp"
#include "client/view/sight.hpp"

namespace patina {

// What the HUD's sizes are multiplied by: 1 in a window of 1280 × 720.
float hud_scale(glm::ivec2 window);

// A bar that is filled from the left. `share` is held to between 0 and 1.
void draw_bar(Rect rect, double share, Color color, Overlay& overlay);

void draw_vitals(const Bundle& avatar, const ShownKeys& keys, Frame& frame);

// While the drop key is held.
void draw_throw_bar(const Sight& sight, const ShownKeys& keys, Frame& frame);
// While the player waits to respawn.
void draw_death(const Sight& sight, const ShownKeys& keys, Frame& frame);

// From a win until the next run.
void draw_win(const Sight& sight, const ShownKeys& keys, Frame& frame);

struct Hint {
  std::string keys;
  std::string action;
};

void draw_hints(std::span<const Hint> hints, Frame& frame);

// A message in the middle of the window, such as why the game has ended.
struct Announcement {
  std::string title{};
  std::string detail{};
  std::string way_on{};
  std::vector<std::string> small_print{};  // Lines below the detail.
  bool alarming = false;
};

void draw_notice(const Announcement& notice, Frame& frame);

}  // namespace patina
