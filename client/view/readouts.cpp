#include "client/view/readouts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/view/hud.hpp"
#include "client/view/palette.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr float panel_width = 300;
constexpr float row_height = 23;
constexpr float padding = 9;

}  // namespace

void draw_readouts(const Sight& sight, Frame& frame) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const auto& [present, key, label, is_text] : sight.catalog.readouts) {
    const Bundle* state =
        sight.avatar.state.find(present) != nullptr ? &sight.avatar.state : sight.globals;
    if (state == nullptr || state->find(present) == nullptr) continue;
    const std::string value =
        is_text ? printable(state->get<std::string>(key))
                : fmt::format("{:.10g}", std::round(state->number(key) * 100) / 100);
    if (!value.empty()) rows.emplace_back(label, value);
  }
  if (rows.empty()) return;
  const float scale = hud_scale(frame.window);
  const glm::vec2 size =
      glm::vec2(panel_width, static_cast<float>(rows.size()) * row_height + 2 * padding) * scale;
  const Rect panel =
      Rect::around({static_cast<float>(frame.window.x) / 2, 14 * scale + size.y / 2}, size);
  frame.hud.patches.push_back(
      {.rect = panel, .rounding = 8 * scale, .color = palette::panel, .opacity = 210});
  const Rect inside = panel.grown(-padding * scale);
  float y = inside.low.y + row_height / 2 * scale;
  for (const auto& [label, value] : rows) {
    const float width = inside.size().x;
    if (label.empty()) {
      frame.hud.texts.push_back(
          {value, {inside.centre().x, y}, 16 * scale, palette::flash, Text::Align::centre, width});
    } else {
      frame.hud.texts.push_back({label,
                                 {inside.low.x, y},
                                 16 * scale,
                                 palette::faint_text,
                                 Text::Align::left,
                                 width / 2});
      frame.hud.texts.push_back(
          {value, {inside.high.x, y}, 16 * scale, palette::text, Text::Align::right, width / 2});
    }
    y += row_height * scale;
  }
}

void draw_download(std::size_t missing_bytes, std::size_t needed_bytes, Frame& frame) {
  if (missing_bytes == 0) return;
  const float scale = hud_scale(frame.window);
  const glm::vec2 centre{static_cast<float>(frame.window.x) / 2,
                         static_cast<float>(frame.window.y) - 185 * scale};
  const auto needed = static_cast<double>(std::max(needed_bytes, missing_bytes));
  const double share = 1 - static_cast<double>(missing_bytes) / needed;
  frame.hud.patches.push_back({.rect = Rect::around(centre, glm::vec2(380, 52) * scale),
                               .rounding = 8 * scale,
                               .color = palette::panel,
                               .opacity = 210});
  frame.hud.texts.push_back({fmt::format("Downloading models and sounds: {:.0f}% of {:.1f} MB",
                                         share * 100, std::max(needed / 1e6, 0.1)),
                             centre - glm::vec2(0, 9 * scale), 13 * scale, palette::text,
                             Text::Align::centre, 360 * scale});
  draw_bar(Rect::around(centre + glm::vec2(0, 12 * scale), glm::vec2(352, 8) * scale), share,
           palette::accent, frame.hud);
}

void draw_replay_banner(const Sight& sight, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 centre{static_cast<float>(frame.window.x) / 2,
                         static_cast<float>(frame.window.y) - 168 * scale};
  const auto name = sight.avatar.state.get<std::string>(sight.catalog.key("name"));
  frame.hud.patches.push_back({.rect = Rect::around(centre, glm::vec2(380, 32) * scale),
                               .rounding = 8 * scale,
                               .color = palette::panel,
                               .opacity = 210});
  frame.hud.texts.push_back({"Replay: watching " + printable(name), centre, 15 * scale,
                             palette::accent, Text::Align::centre, 360 * scale});
}

}  // namespace patina
