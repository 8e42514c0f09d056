#include "client/view/hud/action_bar.hpp"

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"

namespace patina {
namespace {

// Before scaling.
constexpr glm::vec2 chip_size{158, 30};
constexpr float action_gap = 4;
constexpr int action_rows = 8;

}  // namespace

void draw_action_bar(std::span<const ActionStatus> actions, Frame& frame) {
  const float scale = hud_scale(frame.window);
  for (int number = 0; const ActionStatus& action : actions) {
    const glm::ivec2 place{number / action_rows, number % action_rows};
    ++number;
    const glm::vec2 high = glm::vec2(frame.window) -
                           (hud_margin + glm::vec2(place) * (chip_size + action_gap)) * scale;
    const Rect chip{high - chip_size * scale, high};
    const bool waits = action.seconds_left > 0;
    frame.hud.patches.push_back(
        {.rect = chip, .rounding = 7 * scale, .color = palette::panel, .opacity = 200});
    if (waits) {
      Rect ready = chip;
      const double share = 1 - std::min(action.seconds_left / action.cooldown_seconds, 1.0);
      ready.high.x = ready.low.x + ready.size().x * static_cast<float>(share);
      frame.hud.patches.push_back(
          {.rect = ready, .rounding = 7 * scale, .color = palette::button, .opacity = 220});
    }
    if (action.is_active)
      frame.hud.patches.push_back(
          {.rect = chip, .rounding = 7 * scale, .outline = 2 * scale, .color = palette::accent});
    const Rect inside = chip.grown(-9 * scale);
    const std::string note =
        waits ? fmt::format("{:.{}f} s", action.seconds_left, action.seconds_left < 10 ? 1 : 0)
              : action.key;
    const float note_width = std::min(frame.text_width(note, 12 * scale), inside.size().x / 2);
    frame.hud.texts.push_back({action.label,
                               {inside.low.x, chip.centre().y},
                               14 * scale,
                               waits ? palette::faint_text : palette::text,
                               Text::Align::left,
                               inside.size().x - note_width - 4 * scale});
    if (note.empty()) continue;
    frame.hud.texts.push_back({note,
                               {inside.high.x, chip.centre().y},
                               12 * scale,
                               waits ? palette::text : palette::accent,
                               Text::Align::right,
                               inside.size().x / 2});
  }
}

}  // namespace patina
