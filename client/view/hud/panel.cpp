#include "client/view/hud/panel.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace patina {
namespace {

constexpr float panel_padding = 10;
constexpr float line_spacing = 1.46F;

}  // namespace

float hud_scale(glm::ivec2 window) {
  return std::min(static_cast<float>(window.x) / 960, static_cast<float>(window.y) / 720);
}

Rect draw_panel(const Panel& panel, std::span<const PanelRow> rows, glm::ivec2 window,
                Overlay& overlay) {
  const float scale = hud_scale(window);
  glm::vec2 size{panel.width, 2 * panel_padding + panel.room_below};
  for (const PanelRow& row : rows) size.y += row.size * line_spacing;
  size *= scale;
  const glm::vec2 margin(hud_margin * scale);
  const glm::vec2 low =
      glm::max(glm::min(panel.at - size * panel.anchor, glm::vec2(window) - margin - size), margin);
  const Rect whole{low, low + size};
  overlay.patches.push_back(
      {.rect = whole, .rounding = 8 * scale, .color = palette::panel, .opacity = panel.opacity});

  const Rect inside = whole.grown(-panel_padding * scale);
  float top = inside.low.y;
  for (const auto& [left, right, left_color, right_color, letters] : rows) {
    const float height = letters * line_spacing * scale;
    const float share = right.empty() ? 1 : left.empty() ? 0 : panel.left_share;
    const float y = top + height / 2;
    if (!left.empty()) {
      overlay.texts.push_back({left,
                               {inside.low.x, y},
                               letters * scale,
                               left_color,
                               Text::Align::left,
                               inside.size().x * share});
    }
    if (!right.empty()) {
      overlay.texts.push_back({right,
                               {inside.high.x, y},
                               letters * scale,
                               right_color,
                               Text::Align::right,
                               inside.size().x * (1 - share)});
    }
    top += height;
  }
  return inside;
}

void draw_bar(Rect rect, double share, Color color, Overlay& overlay) {
  const float rounding = rect.size().y / 2;
  overlay.patches.push_back({.rect = rect, .rounding = rounding, .color = palette::panel});
  rect.high.x = rect.low.x + rect.size().x * static_cast<float>(std::clamp(share, 0.0, 1.0));
  overlay.patches.push_back({.rect = rect, .rounding = rounding, .color = color});
}

std::string capitalised(std::string words) {
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
    words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

}  // namespace patina
