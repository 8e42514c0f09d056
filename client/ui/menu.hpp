// A page of rows that keys, a mouse or a controller can work. It knows nothing of what is on it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "client/ui/gesture.hpp"
#include "client/view/frame.hpp"

namespace patina {

// With no value and no text to type, it is a button.
struct MenuRow {
  std::string label{};
  std::function<void()> accept{};
  std::string value{};
  std::function<void(int step)> adjust{};  // By left and right. It also stands in for `accept`.
  std::string* text = nullptr;
  std::size_t max_bytes = 0;
  bool secret = false;
};

struct Page {
  std::string title{};
  std::string detail{};
  std::vector<std::string> small_print{};
  std::vector<MenuRow> rows{};
  std::string footer{};
  std::function<void()> back{};
  bool alarming = false;
};

class Menu {
 public:
  // More of them scroll.
  static constexpr std::size_t max_rows_shown = 12;

  void focus(std::size_t row) { focus_ = row; }
  [[nodiscard]] std::size_t focused() const { return focus_; }
  // Whether a row for typing has the focus.
  [[nodiscard]] bool typing(const Page& page) const;

  void take(const Gesture& gesture, const Page& page, glm::ivec2 window);
  void draw(const Page& page, Frame& frame);

  // The pixels of a row that is shown.
  [[nodiscard]] Rect rect_of(std::size_t row, const Page& page, glm::ivec2 window) const;

 private:
  void settle(const Page& page);
  bool point_at(glm::vec2 pixel, const Page& page, glm::ivec2 window);

  std::size_t focus_ = 0;
  std::size_t first_shown_ = 0;
};

}  // namespace patina
