#include "client/view/hud.hpp"

#include <algorithm>

#include "client/view/palette.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr float margin = 14;
constexpr float padding = 10;
constexpr float row_height = 19;
constexpr float panel_width = 158;
constexpr std::size_t max_pouch_rows = 12;

struct Row {
  std::string left;
  std::string right;
};

// A panel of two columns, with `extra` room below them.
Rect draw_panel(std::span<const Row> rows, Color left_color, bool at_top, float extra,
                Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 size =
      glm::vec2(panel_width, static_cast<float>(rows.size()) * row_height + 2 * padding + extra) *
      scale;
  const float top =
      at_top ? margin * scale : static_cast<float>(frame.window.y) - margin * scale - size.y;
  const Rect panel{{margin * scale, top}, glm::vec2(margin * scale, top) + size};
  frame.hud.patches.push_back(
      {.rect = panel, .rounding = 8 * scale, .color = palette::panel, .opacity = 190});

  const Rect inside = panel.grown(-padding * scale);
  float y = inside.low.y + row_height / 2 * scale;
  for (const auto& [left, right] : rows) {
    const float size_px = 13 * scale;
    const float width = inside.size().x;
    frame.hud.texts.push_back(
        {left, {inside.low.x, y}, size_px, left_color, Text::Align::left, width * 0.62F});
    frame.hud.texts.push_back(
        {right, {inside.high.x, y}, size_px, palette::text, Text::Align::right, width * 0.5F});
    y += row_height * scale;
  }
  return inside;
}

void draw_banner(const Row& lines, Color color, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 centre{static_cast<float>(frame.window.x) / 2, 150 * scale};
  frame.hud.patches.push_back({.rect = Rect::around(centre, glm::vec2(440, 96) * scale),
                               .rounding = 12 * scale,
                               .color = palette::panel,
                               .opacity = 220});
  frame.hud.texts.push_back({lines.left, centre - glm::vec2(0, 16 * scale), 26 * scale, color,
                             Text::Align::centre, 410 * scale});
  frame.hud.texts.push_back({lines.right, centre + glm::vec2(0, 22 * scale), 16 * scale,
                             palette::text, Text::Align::centre, 410 * scale});
}

double seconds_until(const Sight& sight, double tick) {
  return std::max(std::ceil((tick - sight.tick) * sight.rate.seconds(1)), 1.0);
}

}  // namespace

float hud_scale(glm::ivec2 window) {
  return std::min(static_cast<float>(window.x) / 960, static_cast<float>(window.y) / 720);
}

void draw_bar(Rect rect, double share, Color color, Overlay& overlay) {
  const float rounding = rect.size().y / 2;
  overlay.patches.push_back({.rect = rect, .rounding = rounding, .color = palette::panel});
  rect.high.x = rect.low.x + rect.size().x * static_cast<float>(std::clamp(share, 0.0, 1.0));
  overlay.patches.push_back({.rect = rect, .rounding = rounding, .color = color});
}

void draw_vitals(const Bundle& avatar, const ShownKeys& keys, Frame& frame) {
  std::vector<Row> rows;
  for (const auto& [key, name] : keys.pouch) {
    const double count = avatar.number(key);
    if (count > 0 && rows.size() < max_pouch_rows) rows.push_back({name, fmt::format("{}", count)});
  }
  if (const double kills = avatar.number(keys.kills); kills > 0)
    rows.push_back({"Kills", fmt::format("{}", kills)});
  const double health = avatar.number(keys.health);
  const double max_health = avatar.number(keys.max_health);
  const bool mortal = max_health > 0;
  if (mortal)
    rows.push_back(
        {"Health", fmt::format("{:.4g}/{:.4g}", std::ceil(health * 10) / 10, max_health)});
  if (rows.empty()) return;

  Rect bar = draw_panel(rows, palette::faint_text, false, mortal ? 13 : 0, frame);
  bar.low.y = bar.high.y - 8 * hud_scale(frame.window);
  if (mortal) draw_bar(bar, health / max_health, palette::health, frame.hud);
}

void draw_throw_bar(const Sight& sight, const ShownKeys& keys, Frame& frame) {
  const Bundle& state = sight.avatar.state;
  if (state.number(keys.windup_start) == 0) return;
  const float scale = hud_scale(frame.window);
  const glm::vec2 centre = glm::vec2(frame.window) / 2.F + glm::vec2(0, 86 * scale);
  const Rect bar = Rect::around(centre, glm::vec2(150, 12) * scale);
  frame.hud.patches.push_back(
      {.rect = bar.grown(3 * scale), .rounding = 9 * scale, .color = palette::panel});
  draw_bar(bar, progress(state, keys.windup_start, keys.windup_full, sight.tick).value_or(1),
           palette::flash, frame.hud);
  frame.hud.texts.push_back({"Release to throw", centre + glm::vec2(0, 22 * scale), 14 * scale,
                             palette::text, Text::Align::centre, 200 * scale});
}

void draw_death(const Sight& sight, const ShownKeys& keys, Frame& frame) {
  const Bundle& state = sight.avatar.state;
  if (state.number(keys.respawn_at) == 0) return;
  const Mirrored* killer = sight.mirror.find(state.get<EntityId>(keys.killer));
  std::string title = "You died";
  if (killer != nullptr && killer != &sight.avatar) {
    const std::string name = printable(killer->state.get<std::string>(keys.name));
    title = "Killed by " + (name.empty() ? sight.catalog.type(killer->type).label : name);
  }
  draw_banner(
      {title, fmt::format("Back in {} s", seconds_until(sight, state.number(keys.respawn_at)))},
      palette::alarm, frame);
}

void draw_win(const Sight& sight, const ShownKeys& keys, Frame& frame) {
  if (sight.globals == nullptr || sight.globals->number(keys.next_run) == 0 ||
      sight.avatar.state.number(keys.respawn_at) != 0) {
    return;
  }
  draw_banner({printable(sight.globals->get<std::string>(keys.won_by)) + " won the run",
               fmt::format("A new run starts in {} s",
                           seconds_until(sight, sight.globals->number(keys.next_run)))},
              palette::flash, frame);
}

void draw_hints(std::span<const Hint> hints, Frame& frame) {
  std::vector<Row> rows;
  for (const auto& [keys, action] : hints) rows.push_back({keys, action});
  draw_panel(rows, palette::accent, true, 0, frame);
}

void draw_notice(const Announcement& notice, Frame& frame) {
  constexpr std::size_t max_detail_bytes = 400;
  const float scale = hud_scale(frame.window);
  const glm::vec2 middle = glm::vec2(frame.window) / 2.F;
  // The panel grows by as much at either end.
  const float growth = static_cast<float>(notice.small_print.size()) * row_height / 2;
  frame.hud.patches.push_back(
      {.rect = Rect::around(middle, glm::vec2(760, 280 + 2 * growth) * scale),
       .rounding = 12 * scale,
       .color = palette::panel});
  const auto line = [&](std::string_view words, float y, float size, Color color, bool wraps) {
    frame.hud.texts.push_back({printable(words), middle + glm::vec2(0, y * scale), size * scale,
                               color, Text::Align::centre, 700 * scale, wraps});
  };
  line(notice.title, -92 - growth, 28, notice.alarming ? palette::alarm : palette::accent, false);
  line(truncated(notice.detail, max_detail_bytes), 4 - 2 * growth, 18, palette::text, true);
  float y = 36 + growth / 2;
  for (const std::string& words : notice.small_print) {
    line(words, y, 14, palette::text, false);
    y += row_height;
  }
  line(notice.way_on, 104 + growth, 14, palette::faint_text, false);
}

}  // namespace patina
