#include "client/view/hud/hud.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr float vitals_width = 158;
constexpr std::size_t max_counter_rows = 13;
// The crosshair is on a shot's path at this distance.
constexpr float sighted_metres = 12;

void draw_banner_panel(std::string title, std::string detail, Color color, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 centre{static_cast<float>(frame.window.x) / 2, 150 * scale};
  frame.hud.patches.push_back({.rect = Rect::around(centre, glm::vec2(440, 96) * scale),
                               .rounding = 12 * scale,
                               .color = palette::panel,
                               .opacity = 220});
  frame.hud.texts.push_back({std::move(title), centre - glm::vec2(0, 16 * scale), 26 * scale, color,
                             Text::Align::centre, 410 * scale});
  frame.hud.texts.push_back({std::move(detail), centre + glm::vec2(0, 22 * scale), 16 * scale,
                             palette::text, Text::Align::centre, 410 * scale});
}

double seconds_until(const ViewContext& context, double tick) {
  return std::max(std::ceil((tick - context.tick) * context.rate.seconds(1)), 1.0);
}

std::string filled_in(std::string pattern, const std::string& value) {
  const std::size_t at = pattern.find("{}");
  return at != std::string::npos ? pattern.replace(at, 2, value) : pattern;
}

// Empty if it is nobody, out of view or the player.
std::string subject_in(const ViewContext& context, const Bundle& state, Key key) {
  const Mirrored* entity = context.mirror.find(state.get<EntityId>(key));
  if (entity == nullptr) return printable(state.get<std::string>(key));
  return entity != &context.avatar ? context.title_of(*entity) : "";
}

// A line below the middle of the window, `offset` down from it.
void draw_notice(std::string words, float offset, Color color, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const glm::vec2 centre = glm::vec2(frame.window) / 2.F + glm::vec2(0, offset * scale);
  const float width = std::min(frame.text_width(words, 16 * scale) / scale + 28, 700.F);
  frame.hud.patches.push_back({.rect = Rect::around(centre, glm::vec2(width, 32) * scale),
                               .rounding = 8 * scale,
                               .color = palette::panel,
                               .opacity = 200});
  frame.hud.texts.push_back(
      {std::move(words), centre, 16 * scale, color, Text::Align::centre, (width - 12) * scale});
}

}  // namespace

void draw_vitals(const ViewContext& context, Frame& frame) {
  const Bundle& avatar = context.avatar.state;
  std::vector<PanelRow> rows;
  for (const auto& [key, label] : context.catalog.counters) {
    const double count = avatar.number(key);
    if (count > 0 && rows.size() < max_counter_rows)
      rows.push_back({label, fmt::format("{}", count)});
  }
  const double health = avatar.number(context.catalog.key(Role::health));
  const double max_health = avatar.number(context.catalog.key(Role::max_health));
  const bool mortal = max_health > 0;
  if (mortal)
    rows.push_back(
        {"Health", fmt::format("{:.4g}/{:.4g}", std::ceil(health * 10) / 10, max_health)});
  if (rows.empty()) return;

  Rect bar = draw_panel(
      {.at = {0, frame.window.y}, .width = vitals_width, .room_below = mortal ? 13.F : 0.F}, rows,
      frame.window, frame.hud);
  bar.low.y = bar.high.y - 8 * hud_scale(frame.window);
  if (mortal) draw_bar(bar, health / max_health, palette::health, frame.hud);
}

void draw_own_meters(const ViewContext& context, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const auto draw = [&](const Meter& meter, double share) {
    const glm::vec2 centre = glm::vec2(frame.window) / 2.F + glm::vec2(0, 86 * scale);
    const Rect bar = Rect::around(centre, glm::vec2(150, 12) * scale);
    frame.hud.patches.push_back(
        {.rect = bar.grown(3 * scale), .rounding = 9 * scale, .color = palette::panel});
    draw_bar(bar, share, palette::of(meter.emphasis), frame.hud);
    frame.hud.texts.push_back({meter.label, centre + glm::vec2(0, 22 * scale), 14 * scale,
                               palette::text, Text::Align::centre, 200 * scale});
  };
  if (const Meter* meter = context.wind_up_of(context.avatar))
    return draw(*meter, context.wind_up_share(context.avatar));
  for (const Meter& meter : context.catalog.meters) {
    const auto share = progress(context.avatar.state, meter.start, meter.end, context.tick);
    if (share && meter.kind == Meter::Kind::task) return draw(meter, *share);
  }
}

void draw_trade_invitation(const ViewContext& context, std::string_view key, Frame& frame) {
  const Mirrored* asker = context.mirror.find(
      context.avatar.state.get<EntityId>(context.catalog.key(Role::trade_asker)));
  if (asker == nullptr || key.empty()) return;
  draw_notice(
      fmt::format("{} would like to trade. Press {} to answer.", context.title_of(*asker), key),
      -190, palette::flash, frame);
}

void draw_prompt(const ViewContext& context, std::string_view key, Frame& frame) {
  if (key.empty() || context.prompt == nullptr || context.prompt->target == EntityId::none) return;
  const auto& [target, text, possible] = *context.prompt;
  draw_notice(possible ? fmt::format("{}  {}", key, capitalised(text)) : capitalised(text), 142,
              possible ? palette::accent : palette::faint_text, frame);
}

void draw_refusal(const ViewContext& context, Frame& frame) {
  if (!context.refusal.empty())
    draw_notice(capitalised(std::string(context.refusal)), 178, palette::alarm, frame);
}

void draw_banner(const ViewContext& context, Frame& frame) {
  for (const Banner& banner : context.catalog.banners) {
    const Bundle* state =
        context.avatar.state.number(banner.until) != 0 ? &context.avatar.state : context.globals;
    if (state == nullptr || state->number(banner.until) == 0) continue;
    const std::string subject = subject_in(context, *state, banner.subject);
    const double seconds = seconds_until(context, state->number(banner.until));
    return draw_banner_panel(
        subject.empty() ? banner.title : filled_in(banner.title_with_subject, subject),
        filled_in(banner.detail, fmt::format("{}", seconds)), palette::of(banner.emphasis), frame);
  }
}

void draw_crosshair(const VisibleSet& visible, Frame& frame) {
  const Vec2 ahead = visible.camera.heading() * sighted_metres;
  const glm::vec3 target = visible.camera.eye() + glm::vec3(ahead.x, ahead.y, -0.35);
  const glm::vec2 centre = glm::round(visible.camera.pixel_of(target));
  const float scale = hud_scale(frame.window);
  for (const auto& [color, rim] : {std::pair{palette::shadow, 1.F}, {palette::text, 0.F}}) {
    for (const glm::vec2 way : {glm::vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const Rect arm =
          Rect::around(centre + way * 9.F * scale, (glm::abs(way) * 6.F + 3.F) * scale);
      frame.labels.patches.push_back({.rect = arm.grown(rim), .color = color});
    }
  }
}

void draw_pointer(glm::vec2 cursor, Frame& frame) {
  const float radius = 9 * hud_scale(frame.window);
  frame.menu.patches.push_back({.rect = Rect::around(cursor, glm::vec2(2 * radius)),
                                .rounding = radius,
                                .outline = radius / 3,
                                .color = palette::text});
}

void draw_hints(std::span<const Hint> hints, Frame& frame) {
  std::vector<PanelRow> rows;
  for (const auto& [keys, action] : hints) rows.push_back({keys, action, palette::accent});
  if (!rows.empty()) draw_panel({.width = 190, .left_share = 0.54F}, rows, frame.window, frame.hud);
}

}  // namespace patina
