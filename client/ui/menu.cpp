#include "client/ui/menu.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

using Kind = Gesture::Kind;

constexpr float menu_width = 660;
constexpr float menu_padding = 28;
constexpr float title_height = 74;
constexpr float menu_line_height = 22;
constexpr std::size_t letters_per_line = 60;
constexpr std::size_t max_detail_bytes = 480;
constexpr float row_pitch = 40;
constexpr float footer_height = 44;
// Where in a row its value starts.
constexpr float value_share = 0.36F;
constexpr std::size_t typed_bytes_shown = 36;

std::size_t rows_shown(const Page& page) {
  return std::min(page.rows.size(), Menu::max_rows_shown);
}

// Heights are from the panel's top, before scaling.
struct Layout {
  Layout(const Page& page, glm::ivec2 window) : scale(hud_scale(window)) {
    const std::size_t letters = std::min(page.detail.size(), max_detail_bytes);
    const std::size_t lines = (letters + letters_per_line - 1) / letters_per_line;
    small_print = title_height + static_cast<float>(lines) * menu_line_height;
    rows = small_print + static_cast<float>(page.small_print.size()) * menu_line_height +
           (lines + page.small_print.size() > 0 ? 18.F : 0.F);
    footer = rows + static_cast<float>(rows_shown(page)) * row_pitch;
    panel = Rect::around(glm::vec2(window) / 2.F,
                         glm::vec2(menu_width, footer + footer_height) * scale);
  }

  [[nodiscard]] glm::vec2 pixel(float x, float y) const {
    return panel.low + glm::vec2(x, y) * scale;
  }

  float scale;
  float small_print = 0;
  float rows = 0;
  float footer = 0;
  Rect panel{};
};

// Its end, if it is long, as that is where the player types.
std::string as_typed(const MenuRow& row) {
  std::string_view text = *row.text;
  std::string shown;
  while (!text.empty() && (row.secret || shown.size() < typed_bytes_shown)) {
    const std::size_t rest = truncated(text, text.size() - 1).size();
    shown.insert(0, row.secret ? "•" : text.substr(rest));
    text = text.substr(0, rest);
  }
  return text.empty() ? shown : "…" + shown;
}

void draw_row(const MenuRow& row, Rect rect, bool focused, float scale, Overlay& overlay) {
  overlay.patches.push_back({.rect = rect, .rounding = 7 * scale, .color = palette::row});
  if (focused) {
    overlay.patches.push_back(
        {.rect = rect, .rounding = 7 * scale, .outline = 2.5F * scale, .color = palette::accent});
  }
  const float inset = 14 * scale;
  const float split = rect.low.x + rect.size().x * value_share;
  const auto write = [&](std::string words, float from, float to, Text::Align align, Color color) {
    const float x = align == Text::Align::left ? from : (from + to) / 2;
    overlay.texts.push_back(
        {std::move(words), {x, rect.centre().y}, 17 * scale, color, align, to - from});
  };
  const Color color = focused ? palette::accent : palette::text;
  if (row.text == nullptr && row.value.empty()) {
    return write(row.label, rect.low.x + inset, rect.high.x - inset, Text::Align::centre, color);
  }
  write(row.label, rect.low.x + inset, split, Text::Align::left, palette::faint_text);
  if (row.text != nullptr) {
    const Rect field{{split, rect.low.y + 5 * scale}, rect.high - 5 * scale};
    overlay.patches.push_back({.rect = field, .rounding = 4 * scale, .color = palette::minimap});
    const bool suggests = row.text->empty() && !focused;
    write(suggests ? row.value : as_typed(row) + (focused ? "_" : ""), split + inset / 2,
          rect.high.x - inset, Text::Align::left, suggests ? palette::wall : palette::text);
  } else {
    write(row.adjust ? "◂   " + row.value + "   ▸" : row.value, split, rect.high.x - inset,
          Text::Align::centre, color);
  }
}

}  // namespace

bool Menu::typing(const Page& page) const {
  return focus_ < page.rows.size() && page.rows[focus_].text != nullptr;
}

void Menu::settle(const Page& page) {
  if (page.rows.empty()) return;
  const std::size_t shown = rows_shown(page);
  focus_ = std::min(focus_, page.rows.size() - 1);
  first_shown_ = std::min({first_shown_, focus_, page.rows.size() - shown});
  if (focus_ >= first_shown_ + shown) first_shown_ = focus_ + 1 - shown;
}

Rect Menu::rect_of(std::size_t row, const Page& page, glm::ivec2 window) const {
  const Layout layout(page, window);
  const float top = layout.rows + static_cast<float>(row - first_shown_) * row_pitch;
  return {layout.pixel(menu_padding, top),
          layout.pixel(menu_width - menu_padding, top + row_pitch - 5)};
}

bool Menu::point_at(glm::vec2 pixel, const Page& page, glm::ivec2 window) {
  for (std::size_t row = first_shown_; row < first_shown_ + rows_shown(page); ++row) {
    if (!rect_of(row, page, window).contains(pixel)) continue;
    focus_ = row;
    return true;
  }
  return false;
}

void Menu::take(const Gesture& gesture, const Page& page, glm::ivec2 window) {
  if (page.rows.empty()) return;
  settle(page);
  // The focus is not for a mouse that the window opens under, nor one that is brushed while typing.
  if (gesture.kind == Kind::point && gesture.by != glm::vec2(0) && !typing(page))
    point_at(gesture.at, page, window);
  const bool pressed = gesture.kind == Kind::press;
  const bool clicked =
      pressed && gesture.meaning == Meaning::click && point_at(gesture.at, page, window);
  const MenuRow& row = page.rows[focus_];
  if (gesture.kind == Kind::text && row.text != nullptr && row.text->size() < row.max_bytes)
    *row.text += truncated(printable(gesture.name), row.max_bytes - row.text->size());
  if (!pressed && gesture.kind != Kind::repeat) return;

  const Meaning meaning = gesture.meaning;
  const std::size_t count = page.rows.size();
  if (meaning == Meaning::up) focus_ = (focus_ + count - 1) % count;
  if (meaning == Meaning::down) focus_ = (focus_ + 1) % count;
  if (row.text != nullptr) {
    if (meaning == Meaning::erase) erase_last_character(*row.text);
    if (meaning == Meaning::clear) row.text->clear();
  }
  const bool accepted = (pressed && meaning == Meaning::accept) || (clicked && row.text == nullptr);
  if (row.adjust) {
    const Rect rect = rect_of(focus_, page, window);
    const float middle = rect.low.x + rect.size().x * (1 + value_share) / 2;
    if (meaning == Meaning::left || (clicked && gesture.at.x < middle)) return row.adjust(-1);
    if (meaning == Meaning::right || accepted) return row.adjust(1);
  }
  if (accepted && row.accept) return row.accept();
  if (pressed && meaning == Meaning::back && page.back) page.back();
}

void Menu::draw(const Page& page, Frame& frame) {
  settle(page);
  const Layout layout(page, frame.window);
  const float scale = layout.scale;
  Overlay& overlay = frame.menu;
  overlay.patches.push_back(
      {.rect = Rect{{}, frame.window}.grown(2), .color = palette::beyond_map, .opacity = 110});
  overlay.patches.push_back(
      {.rect = layout.panel, .rounding = 14 * scale, .color = palette::panel});
  const auto line = [&](std::string_view words, float y, float size, Color color, bool wraps) {
    overlay.texts.push_back({printable(words), layout.pixel(menu_width / 2, y), size * scale, color,
                             Text::Align::centre, (menu_width - 2 * menu_padding) * scale, wraps});
  };
  line(page.title, 40, 30, page.alarming ? palette::alarm : palette::accent, false);
  line(truncated(page.detail, max_detail_bytes), (title_height + layout.small_print) / 2, 16,
       palette::text, true);
  float y = layout.small_print + menu_line_height * 0.8F;
  for (const std::string& words : page.small_print) {
    line(words, y, 13, palette::ring, false);
    y += menu_line_height;
  }
  const std::size_t shown = rows_shown(page);
  for (std::size_t row = first_shown_; row < first_shown_ + shown; ++row)
    draw_row(page.rows[row], rect_of(row, page, frame.window), row == focus_, scale, overlay);
  line(page.footer, layout.footer + footer_height / 2 - 3, 13, palette::faint_text, false);

  if (shown == page.rows.size()) return;
  const auto along = [&](std::size_t row) {
    const float share = static_cast<float>(row) / static_cast<float>(page.rows.size());
    return std::lerp(layout.rows, layout.footer - 5, share);
  };
  overlay.patches.push_back({.rect = {layout.pixel(menu_width - 18, along(first_shown_)),
                                      layout.pixel(menu_width - 11, along(first_shown_ + shown))},
                             .rounding = 4 * scale,
                             .color = palette::wall});
}

}  // namespace patina
