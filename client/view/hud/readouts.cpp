#include "client/view/hud/readouts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

// Over the slots, for a line of text and what goes below it.
glm::vec2 draw_strip(std::string words, Color color, float room_below, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 size = glm::vec2(400, 32 + room_below) * scale;
  const glm::vec2 bottom{static_cast<float>(frame.window.x) / 2,
                         static_cast<float>(frame.window.y) - 154 * scale};
  frame.hud.patches.push_back({.rect = Rect::around(bottom - glm::vec2(0, size.y / 2), size),
                               .rounding = 8 * scale,
                               .color = palette::panel,
                               .opacity = 210});
  frame.hud.texts.push_back({std::move(words), bottom - glm::vec2(0, size.y - 16 * scale),
                             14 * scale, color, Text::Align::centre, 380 * scale});
  return bottom;
}

}  // namespace

void draw_readouts(const ViewContext& context, Frame& frame) {
  std::vector<PanelRow> rows;
  for (const auto& [present, key, label, is_text] : context.catalog.readouts) {
    const Bundle* state =
        context.avatar.state.find(present) != nullptr ? &context.avatar.state : context.globals;
    if (state == nullptr || state->find(present) == nullptr) continue;
    const std::string value =
        is_text ? printable(state->get<std::string>(key))
                : fmt::format("{:.10g}", std::round(state->number(key) * 100) / 100);
    if (value.empty()) continue;
    rows.push_back(label.empty() ? PanelRow{.left = value, .left_color = palette::flash, .size = 16}
                                 : PanelRow{.left = label, .right = value, .size = 16});
  }
  if (rows.empty()) return;
  draw_panel({.at = {frame.window.x / 2, 0}, .anchor = {0.5F, 0}, .width = 300, .left_share = 0.5F},
             rows, frame.window, frame.hud);
}

void draw_download(std::size_t missing_bytes, std::size_t needed_bytes, Frame& frame) {
  if (missing_bytes == 0) return;
  const auto needed = static_cast<double>(std::max(needed_bytes, missing_bytes));
  const double share = 1 - static_cast<double>(missing_bytes) / needed;
  const glm::vec2 bottom =
      draw_strip(fmt::format("Downloading models and sounds: {:.0f}% of {:.1f} MB", share * 100,
                             std::max(needed / 1e6, 0.1)),
                 palette::text, 18, frame);
  const float scale = hud_scale(frame.window);
  draw_bar(Rect::around(bottom - glm::vec2(0, 14 * scale), glm::vec2(372, 8) * scale), share,
           palette::accent, frame.hud);
}

void draw_replay_banner(const ViewContext& context, Frame& frame) {
  draw_strip("Replay: watching " + context.name_of(context.avatar), palette::accent, 0, frame);
}

}  // namespace patina
