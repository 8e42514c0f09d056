// What a window shows: a tree of widgets, which the client lays out. There is no markup, and there
// are no coordinates.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/request.hpp"
#include "proto/bundle.hpp"
#include "proto/catalog/display.hpp"

namespace patina {

struct Widget {
  // Of one window.
  static constexpr std::size_t max_count = 2048;
  static constexpr int max_depth = 8;
  static constexpr std::size_t max_text_bytes = 400;

  enum class Kind : std::uint8_t { box, text, item, slots, button, bar };
  enum class Flow : std::uint8_t { column, row, grid };
  enum class Style : std::uint8_t { plain, faint, heading, good, bad };

  Kind kind = Kind::box;
  std::string text{};  // Of the root, the window's title.
  Style style = Style::plain;
  std::string key{};  // What a click names. A button or an item without one takes none.
  bool enabled = true;

  // A box.
  Flow flow = Flow::column;
  std::string drop_verb{};  // Asked for with an item that the player drops on it.
  std::vector<Widget> children{};

  double share = 0;  // How full a bar is, from 0 to 1.

  // An item, which need not be in the client's view.
  TypeId type{};
  Bundle state{};

  // Slots: one compartment of a real holder.
  EntityId holder{};
  std::size_t compartment = 0;

  // What a click does. It stays on the side that has built the widget.
  std::optional<Request> request{};
};

inline Widget text_widget(std::string text, Widget::Style style = Widget::Style::plain) {
  return {Widget::Kind::text, std::move(text), style};
}

inline Widget button_widget(std::string text, std::string key, Request request,
                            bool enabled = true) {
  return {.kind = Widget::Kind::button,
          .text = std::move(text),
          .key = std::move(key),
          .enabled = enabled,
          .request = std::move(request)};
}

inline Widget box_widget(Widget::Flow flow, std::vector<Widget> children = {}) {
  return {.flow = flow, .children = std::move(children)};
}

}  // namespace patina
