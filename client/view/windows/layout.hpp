// Gives each widget of a window its pixels. What does not fit the window scrolls.
#pragma once

#include <string>
#include <vector>

#include "client/core/items/item_view.hpp"
#include "client/view/frame.hpp"
#include "proto/widget.hpp"

namespace patina {

struct PlacedWidget {
  const Widget* widget = nullptr;
  Rect rect{};
  std::vector<std::string> lines{};  // Of a text.

  // Of slots. Null if the holder is out of view.
  const Compartment* compartment = nullptr;
  int columns = 1;
  float cell = 0;

  // The cells that start at that slot. Without a grid, every item has one.
  [[nodiscard]] Rect cells(Slot slot, Footprint size = {}) const;
  // The nearest one that leaves room for that size, with its middle at the pixel.
  [[nodiscard]] Slot slot_at(glm::vec2 pixel, Footprint size = {}) const;
};

struct PlacedWindow {
  std::string name{};
  const Widget* root = nullptr;
  Rect frame{};
  Rect close_button{};  // Empty if it has no title.
  Rect viewport{};
  glm::vec2 content{};  // The size of all that it holds.
  glm::vec2 scroll{};
  std::vector<PlacedWidget> widgets{};  // Each parent before its children.

  [[nodiscard]] glm::vec2 most_scroll() const { return glm::max(content - viewport.size(), 0.F); }
  // Along an axis on which it scrolls.
  [[nodiscard]] Rect scroll_track(int axis) const;
  [[nodiscard]] Rect scroll_thumb(int axis) const;
};

struct LayoutContext {
  const ItemView& items;
  const TextWidth& text_width;
  float scale = 1;
};

// Before scaling.
inline constexpr float line_height = 1.42F;
float text_size(Widget::Style style);

// The width at which it needs no wrapping of slots or buttons, in pixels.
float natural_width(const Widget& root, const LayoutContext& context);

// It takes the width of `room`, and as much of its height as it needs. The root outlives the
// result.
PlacedWindow lay_out(std::string name, const Widget& root, Rect room, glm::vec2 scroll,
                     const LayoutContext& context);

}  // namespace patina
