// What the parts of the HUD are built from: one scale, panels of rows, and bars.
#pragma once

#include <span>
#include <string>

#include "client/view/frame.hpp"
#include "client/view/palette.hpp"

namespace patina {

// What the HUD's sizes are multiplied by: 1 in a window of 1280 × 720.
float hud_scale(glm::ivec2 window);

// Between a panel and the window's edge, before scaling.
inline constexpr float hud_margin = 14;

// A row with only one of its texts gives that the whole width.
struct PanelRow {
  std::string left{};
  std::string right{};
  Color left_color = palette::faint_text;
  Color right_color = palette::text;
  float size = 13;
};

struct Panel {
  glm::vec2 at{};      // In pixels. The panel is moved as far as it must be to stay in the window.
  glm::vec2 anchor{};  // The point of the panel that is there, from (0, 0) to (1, 1).
  float width = 0;     // This and the next are before scaling.
  float room_below = 0;
  float left_share = 0.6F;
  std::uint8_t opacity = 200;
};

// Gives the pixels inside its padding.
Rect draw_panel(const Panel& panel, std::span<const PanelRow> rows, glm::ivec2 window,
                Overlay& overlay);

// A bar that is filled from the left. `share` is held to between 0 and 1.
void draw_bar(Rect rect, double share, Color color, Overlay& overlay);

// With its first letter a capital, if that is an ASCII one.
std::string capitalised(std::string words);

}  // namespace patina
