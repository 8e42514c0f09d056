// Gives each widget of a window its pixels. What does not fit the window scrolls.
#pragma once

#include <map>
#include <string>

#include "client/view/windows/placed_window.hpp"

namespace patina {

// By a window's name, or a box's `scroll_name`.
using ScrollOffsets = std::map<std::string, glm::vec2>;

struct LayoutContext {
  const ItemView& items;
  const TextWidth& text_width;
  float scale = 1;
  const ScrollOffsets* scrolls = nullptr;

  [[nodiscard]] glm::vec2 scroll_of(const std::string& name) const {
    return scrolls != nullptr && scrolls->contains(name) ? scrolls->at(name) : glm::vec2(0);
  }
};

// Before scaling.
inline constexpr float line_height = 1.42F;
float text_size(Widget::Style style);

// The width at which it needs no wrapping of slots or buttons, in pixels.
float natural_width(const Widget& root, const LayoutContext& context);

// For one that stands alone: wide enough for its texts, up to `most` before scaling.
float snug_width(const Widget& root, float most, const LayoutContext& context);

// It takes the width of `room`, and as much of its height as it needs. The root outlives the
// result.
PlacedWindow lay_out(std::string name, const Widget& root, Rect room, glm::vec2 scroll,
                     const LayoutContext& context);

}  // namespace patina
