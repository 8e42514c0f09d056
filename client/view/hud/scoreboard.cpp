#include "client/view/hud/scoreboard.hpp"

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"

namespace patina {
namespace {

constexpr float board_width = 500;
constexpr float board_top = 70;
constexpr float heading_height = 46;
constexpr float board_row_height = 28;

}  // namespace

void draw_scoreboard(const Scores& scores, std::string_view own_name, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 corner{(static_cast<float>(frame.window.x) - board_width * scale) / 2,
                         board_top * scale};
  const auto pixel = [&](float x, float y) { return corner + glm::vec2(x, y) * scale; };
  const auto write = [&](std::string words, float x, float y, Color color, Text::Align align) {
    frame.front.texts.push_back(
        {std::move(words), pixel(x, y), 16 * scale, color, align, 270 * scale});
  };
  const float height =
      heading_height + static_cast<float>(scores.rows.size()) * board_row_height + 12;
  frame.front.patches.push_back({.rect = {corner, pixel(board_width, height)},
                                 .rounding = 12 * scale,
                                 .color = palette::panel});

  const std::string count =
      fmt::format("{} player{}", scores.players, scores.players == 1 ? "" : "s");
  write(scores.rows.empty() ? "Asking the server…" : count, 22, 26, palette::faint_text,
        Text::Align::left);
  write("Kills", 390, 26, palette::faint_text, Text::Align::right);
  write("Deaths", 478, 26, palette::faint_text, Text::Align::right);
  float y = heading_height + board_row_height / 2;
  for (const auto& [rank, name, kills, deaths] : scores.rows) {
    const Color color = name == own_name ? palette::accent : palette::text;
    if (name == own_name) {
      frame.front.patches.push_back({.rect = {pixel(10, y - board_row_height / 2),
                                              pixel(board_width - 10, y + board_row_height / 2)},
                                     .rounding = 6 * scale,
                                     .color = palette::row});
    }
    write(std::to_string(rank), 56, y, palette::faint_text, Text::Align::right);
    write(name, 70, y, color, Text::Align::left);
    write(std::to_string(kills), 390, y, color, Text::Align::right);
    write(std::to_string(deaths), 478, y, color, Text::Align::right);
    y += board_row_height;
  }
}

}  // namespace patina
