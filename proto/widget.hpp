// What a window shows: a tree of widgets, which the client lays out. There is no markup, and there
// are no coordinates.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/request.hpp"
#include "proto/catalog.hpp"

namespace patina {

struct Widget {
  // Of one window.
  static constexpr std::size_t max_count = 2048;
  static constexpr int max_depth = 8;
  static constexpr std::size_t max_text_bytes = 2000;
  static constexpr std::size_t max_key_bytes = 160;
  static constexpr std::size_t max_value_bytes = 200;  // Also of an option.
  static constexpr std::size_t max_options = 64;
  static constexpr int max_columns = 16;
  static constexpr int max_size_lines = 32;
  static constexpr double max_number = 1e9;

  enum class Kind : std::uint8_t {
    box,
    text,
    item,
    slots,
    button,
    bar,
    image,
    choice,
    number,
    field
  };
  enum class Flow : std::uint8_t { column, row, grid };
  enum class Style : std::uint8_t { plain, faint, heading, good, bad };
  // The player can close a `window`. All others are part of the HUD.
  enum class Placement : std::uint8_t {
    window,
    top_left,
    top,
    top_right,
    left,
    right,
    bottom_left,
    bottom,
    bottom_right,
    over  // Above `holder`.
  };

  Kind kind = Kind::box;
  // Of the root, the window's title. Of a bar, a choice, a number or a field, its label. It may
  // have line breaks.
  std::string text{};
  Style style = Style::plain;
  std::string key{};  // What a click names. A widget without one takes none.
  bool enabled = true;
  bool is_verbatim = false;  // It has a player's words, so nothing in it is translated.
  Placement placement = Placement::window;  // Of the root.

  // A box.
  Flow flow = Flow::column;
  int columns = 0;  // Of a grid. With 0, as many as fit.
  bool scrolls = false;
  std::string drop_verb{};  // Asked for with an item that the player drops on it.
  std::vector<Widget> children{};

  // In lines of text: the height of an image, or of a box that scrolls. 0 leaves it to the client.
  int size = 0;
  ModelId model{};   // An image shows it as an item's picture does.
  double share = 0;  // How full a bar is, from 0 to 1.

  // An item, which need not be in the client's view.
  TypeId type{};
  Bundle state{};

  // Slots: one compartment of a real holder.
  EntityId holder{};
  std::size_t compartment = 0;

  // A choice, a number or a field. A click gives the new value.
  std::string value{};
  std::vector<std::string> options{};
  std::vector<std::string> option_labels{};  // On a client: the options in the player's language.
  double min = 0;                            // A number is a whole count of steps above this.
  double max = 0;                            // For a field, the most bytes.
  double step = 0;

  // What a click does. It stays on the side that has built the widget.
  std::optional<Request> request{};

  [[nodiscard]] bool takes_a_value() const { return kind >= Kind::choice; }
  bool operator==(const Widget&) const = default;
};

// Null if there is none, as for an empty key.
const Widget* find_widget(const Widget& root, std::string_view key);
Widget* find_widget(Widget& root, std::string_view key);

// Whether the widget takes that value. Gives it in its usual form, such as "5" for "5.0".
Result<std::string> check_value(const Widget& widget, std::string_view value);
// As a number's value.
std::string number_text(double number);
// Of a number, or 0.
double number_of(const Widget& widget);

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
