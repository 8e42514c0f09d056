// The latest lines of chat, and the one that the player is typing.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "client/view/frame.hpp"
#include "proto/wire/control.hpp"

namespace patina {

class ChatBox {
 public:
  static constexpr std::size_t max_rows = 10;
  static constexpr double letters_per_row = 48;
  // Older rows show only while the player types.
  static constexpr Time reading_time = std::chrono::seconds{12};

  void hear(const ChatLine& line, Time now);

  [[nodiscard]] bool typing() const { return draft_.has_value(); }
  void open() { draft_.emplace(); }
  // What does not fit a line of chat is left out.
  void type(std::string_view text);
  // Shown after the draft, until it is typed.
  void compose(std::string_view text);
  void erase_last();
  // Gives what was typed, without blanks at its ends.
  std::string close();

  // With windows open, it keeps to the `room` that they leave, and shows the last rows that fit.
  void draw(Time now, Frame& frame, std::optional<Rect> room = {}) const;

 private:
  struct Row {
    std::string words;
    Color color;
    Time heard_at{};
  };

  std::deque<Row> rows_;
  std::optional<std::string> draft_;
  std::string composition_;
};

}  // namespace patina
