// Gives each widget of a window its pixels. What does not fit the window scrolls.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/core/items/item_view.hpp"
#include "client/view/frame.hpp"
#include "proto/widget.hpp"

namespace patina {

// By a window's name, or a box's `scroll_name`.
using ScrollOffsets = std::map<std::string, glm::vec2>;

struct PlacedWidget {
  const Widget* widget = nullptr;
  Rect rect{};
  std::vector<std::string> lines{};  // Of a text.

  // Of slots. Null if the holder is out of view.
  const Compartment* compartment = nullptr;
  int columns = 1;
  float cell = 0;

  Rect clip{};                  // What its window, and the boxes that it scrolls in, let show.
  std::size_t descendants = 0;  // They follow it in the window's list.
  float label_width = 0;        // Of a choice, a number or a field. The control has the rest.

  // Of a box that scrolls.
  std::string scroll_name{};
  float scroll = 0;
  float most_scroll = 0;

  [[nodiscard]] Rect scroll_track(float scale) const;
  [[nodiscard]] Rect scroll_thumb(float scale) const;
  [[nodiscard]] Rect control() const { return {rect.low + glm::vec2(label_width, 0), rect.high}; }
  // Of a choice or a number: the button that steps down (-1) or up (1), or the value between (0).
  [[nodiscard]] Rect part(int side) const;
  [[nodiscard]] int part_at(glm::vec2 pixel) const;

  // The cells that start at that slot. Without a grid, every item has one.
  [[nodiscard]] Rect cells(Slot slot, Footprint size = {}) const;
  // The nearest one that leaves room for that size, with its middle at the pixel.
  [[nodiscard]] Slot slot_at(glm::vec2 pixel, Footprint size = {}) const;
};

struct PlacedWindow {
  std::string name{};
  const Widget* root = nullptr;
  Rect frame{};
  Rect close_button{};  // Empty for a panel or a menu.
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
  const ScrollOffsets* scrolls = nullptr;
};

// Before scaling.
inline constexpr float line_height = 1.42F;
float text_size(Widget::Style style);

// The width at which it needs no wrapping of slots or buttons, in pixels.
float natural_width(const Widget& root, const LayoutContext& context);

// For one that stands alone: wide enough for its texts, up to `most` before scaling.
float snug_width(const Widget& root, float most, const LayoutContext& context);
void move_by(PlacedWindow& window, glm::vec2 pixels);

// It takes the width of `room`, and as much of its height as it needs. The root outlives the
// result.
PlacedWindow lay_out(std::string name, const Widget& root, Rect room, glm::vec2 scroll,
                     const LayoutContext& context);

}  // namespace patina
