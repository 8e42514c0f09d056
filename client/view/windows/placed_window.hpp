// A window that has been laid out: where its widgets and their parts are, for drawing and pointing.
#pragma once

#include <string>
#include <vector>

#include "client/core/items/item_view.hpp"
#include "client/view/frame.hpp"
#include "proto/widget.hpp"

namespace patina {

// Before scaling.
inline constexpr float scroll_bar_width = 12;

struct PlacedWidget {
  const Widget* widget = nullptr;
  Rect rect{};
  std::vector<std::string> lines{};  // Of a text or a button.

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

void move_by(PlacedWindow& window, glm::vec2 pixels);

}  // namespace patina
