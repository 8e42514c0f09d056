#include "client/view/windows/painting.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

using Kind = Widget::Kind;

// The game's, where it has a theme.
struct Colors {
  explicit Colors(const Theme& theme)
      : panel(theme.color(Theme::Part::panel, palette::panel)),
        border(theme.color(Theme::Part::border, palette::row)),
        control(theme.color(Theme::Part::control, palette::button)),
        accent(theme.color(Theme::Part::accent, palette::accent)),
        styles{theme.color(Theme::Part::text, palette::text),
               theme.color(Theme::Part::faint, palette::faint_text),
               theme.color(Theme::Part::heading, accent),
               theme.color(Theme::Part::good, palette::health),
               theme.color(Theme::Part::bad, palette::alarm)},
        cell(theme.color(Theme::Part::panel, {}) == Color() ? palette::cell
                                                            : between(panel, text(), 8)),
        disabled(between(panel, text(), 48)) {}

  static Color between(Color from, Color to, int percent) {
    const auto mix = [&](int one, int other) {
      return static_cast<std::uint8_t>(one + (other - one) * percent / 100);
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
  }
  [[nodiscard]] Color of(Widget::Style style) const { return styles[raw(style)]; }
  [[nodiscard]] Color text() const { return of(Widget::Style::plain); }
  [[nodiscard]] Color faint() const { return of(Widget::Style::faint); }

  Color panel;
  Color border;
  Color control;
  Color accent;
  std::array<Color, 5> styles;
  Color cell;
  Color disabled;
};

// Such as "12" or "15k", to fit a cell.
std::string short_count(int count) {
  if (count < 10'000) return std::to_string(count);
  return fmt::format("{}k", count / 1000);
}

// It draws only inside `clip`.
struct Painter {
  const PaintContext& context;
  Overlay& overlay;
  Rect clip;
  float nearness = 0;  // Pictures of all overlays share one range of depths.
  float scale = context.scale;
  Colors colors{context.view.catalog.theme};

  [[nodiscard]] std::optional<Rect> visible(Rect rect) const {
    rect = rect.clipped(clip);
    return rect.size().x > 0 && rect.size().y > 0 ? std::optional(rect) : std::nullopt;
  }

  [[nodiscard]] bool is_hovered(Rect rect) const {
    return rect.contains(context.cursor) && clip.contains(context.cursor);
  }

  void fill(Rect rect, Color color, std::uint8_t opacity = 255, float outline = 0) const {
    if (const auto shown = visible(rect)) {
      overlay.patches.push_back({.rect = *shown,
                                 .rounding = 4 * scale,
                                 .outline = outline,
                                 .color = color,
                                 .opacity = opacity});
    }
  }

  // In a line whose middle is `at.y`.
  void write(std::string words, glm::vec2 at, float size, Color color, Text::Align align,
             float width) const {
    const float half = size * scale / 2;
    if (words.empty() || at.y - half < clip.low.y - 1 || at.y + half > clip.high.y + 1 ||
        !clip.grown(1).contains(at))
      return;
    overlay.texts.push_back({std::move(words), at, size * scale, color, align, width});
  }

  // At the bottom, on as many lines as leave room for the picture. Gives the height that they take.
  [[nodiscard]] float label(const std::string& words, Rect rect, Color color) const {
    constexpr float size = 11;
    const float width = rect.size().x - 3 * scale;
    std::vector<std::string> lines{words};
    if (rect.size().y >= 56 * scale && words.find(' ') != std::string::npos)
      lines = wrapped(words, size * scale, width, context.text_width);
    for (const std::size_t most = rect.size().y >= 90 * scale ? 3 : 2; lines.size() > most;
         lines.pop_back())
      lines[lines.size() - 2] += " " + lines.back();
    const float height = (static_cast<float>(lines.size()) * 12 + 3) * scale;
    float y = rect.high.y - height + 7 * scale;
    for (std::string& line : lines) {
      write(std::move(line), {rect.centre().x, y}, size, color, Text::Align::centre, width);
      y += 12 * scale;
    }
    return height;
  }

  // On a dark plate, which is a solid because patches lie behind pictures.
  void count(int quantity, Rect rect) const {
    const std::string digits = short_count(quantity);
    const glm::vec2 size{context.text_width(digits, 12 * scale) + 4 * scale, 14 * scale};
    if (rect.size().y < size.y + 2 * scale) return;
    const glm::vec2 centre{rect.high.x - size.x / 2 - scale, rect.low.y + size.y / 2 + scale};
    overlay.pictures.add(Shape::box,
                         {stretched({centre.x, -centre.y, nearness + 140 * scale}, {size, 1}),
                          palette::panel, true});
    write(digits, centre, 12, palette::text, Text::Align::centre, 60 * scale);
  }

  void item(const Mirrored& entity, int quantity, Rect whole) const {
    const auto shown = visible(whole);
    if (!shown) return;
    const Rect rect = *shown;
    const TypeLook& look = context.view.catalog.type(entity.type);
    const Tint* tint = context.view.tint_of(entity);
    const RarityLook* rarity = context.view.rarity_of(entity);
    fill(rect, tint != nullptr ? tint->color : look.background, quantity == 0 ? 110 : 255);
    if (quantity == 0) return;
    if (rarity != nullptr) fill(rect, rarity->color, 200, std::max(1.5F * scale, 1.F));
    if (is_hovered(rect)) fill(rect, colors.accent, 255, 2 * scale);

    Rect picture = rect.grown(-std::min(rect.size().x, rect.size().y) / 8);
    if (rect.size().x >= 46 * scale && rect.size().y >= 34 * scale) {
      const Color color = rarity != nullptr ? rarity->color : palette::text;
      picture.high.y =
          std::min(picture.high.y, rect.high.y - label(context.view.label_of(entity), rect, color));
    }
    const RenderModel& model = context.models.of(entity.type).inventory;
    if (rect.size().y >= 10 * scale && rect.size().x >= 10 * scale)
      model.draw(placed({0, 0, nearness}) * fitted(model, picture), entity.state, nullptr,
                 overlay.pictures);
    if (quantity > 1) count(quantity, rect);
    if (tint != nullptr)
      write(tint->mark, rect.low + glm::vec2(3, 8) * scale, 12, palette::text, Text::Align::left,
            30 * scale);
  }

  void slots(const PlacedWidget& placed) const {
    if (placed.compartment == nullptr) return;
    const Compartment& compartment = *placed.compartment;
    for (Slot slot = compartment.first; compartment.has(slot); ++slot)
      fill(placed.cells(slot).grown(-1), colors.cell);
    bool is_empty = true;
    for (const ItemPlacement& held_item : context.items.held_by(placed.widget->holder)) {
      const Slot slot = held(held_item.location)->slot;
      if (!compartment.has(slot)) continue;
      is_empty = false;
      const Footprint size = context.items.look_of(held_item).footprint.turned(held_item.rotated);
      const int lifted = held_item.id == context.dragged ? context.dragged_count : 0;
      item(context.items.entity_of(held_item), held_item.quantity - lifted,
           placed.cells(slot, size).grown(-1));
    }
    if (is_empty && compartment.is_gear()) {
      write(capitalised(in_plain_words(compartment.label)), placed.rect.centre(), 12,
            colors.faint(), Text::Align::centre, placed.cell - 4 * scale);
    }
    const bool has_hands = placed.widget->holder == context.view.avatar.id &&
                           compartment.first == 0 && compartment.columns == 0 &&
                           context.view.selected() < compartment.slots;
    if (has_hands)
      fill(placed.cells(static_cast<Slot>(context.view.selected())), palette::text, 200,
           std::max(scale, 1.F));
  }

  void button(Rect rect, const std::vector<std::string>& lines, bool enabled) const {
    fill(rect, enabled ? colors.control : colors.cell);
    if (is_hovered(rect)) fill(rect, enabled ? colors.accent : colors.border, 255, 2 * scale);
    const float size = text_size(Widget::Style::plain);
    const float height = size * line_height * scale;
    glm::vec2 at = rect.centre();
    at.y -= height * (static_cast<float>(lines.size()) - 1) / 2;
    for (const std::string& line : lines) {
      write(line, at, size, enabled ? colors.text() : colors.disabled, Text::Align::centre,
            rect.size().x - 4 * scale);
      at.y += height;
    }
  }

  void paragraph(const PlacedWidget& placed) const {
    const Widget::Style style = placed.widget->style;
    const float height = text_size(style) * line_height * scale;
    float y = placed.rect.low.y + height / 2;
    for (const std::string& line : placed.lines) {
      write(line, {placed.rect.low.x, y}, text_size(style), colors.of(style), Text::Align::left,
            placed.rect.size().x + 4 * scale);
      y += height;
    }
  }

  void bar(const Widget& shown, Rect rect) const {
    const Color color =
        shown.style == Widget::Style::plain ? colors.accent : colors.of(shown.style);
    fill(rect, colors.cell);
    // Behind a label it is muted, so that the words can be read.
    fill({rect.low, rect.low + rect.size() * glm::vec2(shown.share, 1)},
         shown.text.empty() ? color : Colors::between(colors.panel, color, 50));
    write(shown.text, rect.centre(), 13, colors.text(), Text::Align::centre,
          rect.size().x - 4 * scale);
  }

  // It cannot be cut, so it shrinks into what shows of it.
  void image(const Widget& shown, Rect whole) const {
    const Rect rect = visible(whole).value_or(Rect{});
    const RenderModel* model = context.models.of(shown.model);
    if (model == nullptr || model->empty() || rect.size().y < 10 * scale) return;
    if (!shown.key.empty() && is_hovered(rect)) fill(rect, colors.accent, 255, 2 * scale);
    model->draw(placed({0, 0, nearness}) * portrait(*model, rect.grown(-2 * scale)), {}, nullptr,
                overlay.pictures);
  }

  // Its end, if it is long, as that is where the player types.
  void typed_text(const ShownValue& shown, Rect rect, Color color) const {
    const float size = text_size(Widget::Style::plain);
    const float room = rect.size().x - 16 * scale;
    const auto width_of = [&](std::string_view words) {
      return words.empty() ? 0 : context.text_width(words, size * scale);
    };
    const std::string whole = shown.value + shown.composition;
    std::string_view tail = whole;
    while (shown.is_edited && width_of(tail) > room && !tail.empty()) {
      do tail.remove_prefix(1);
      while (!tail.empty() && (static_cast<unsigned char>(tail[0]) & 0xC0U) == 0x80);
    }
    const glm::vec2 start{rect.low.x + 7 * scale, rect.centre().y};
    write(std::string(tail), start, size, color, Text::Align::left, room + 4 * scale);
    if (!shown.is_edited) return;
    const float end = start.x + width_of(tail) * 0.97F;
    fill({{end, start.y - 9 * scale}, {end + 1.5F * scale, start.y + 9 * scale}}, colors.accent);
    const float from = std::max(end - width_of(shown.composition), start.x);
    fill({{from, start.y + 9 * scale}, {end, start.y + 11 * scale}}, colors.accent);
  }

  void control(const std::string& window, const PlacedWidget& placed) const {
    const Widget& widget = *placed.widget;
    const ShownValue shown =
        context.value_of ? context.value_of(window, widget) : ShownValue{widget.value};
    const Color color = widget.enabled ? colors.text() : colors.disabled;
    const float size = text_size(Widget::Style::plain);
    write(widget.text, {placed.rect.low.x, placed.rect.centre().y}, size,
          widget.enabled ? colors.of(widget.style) : color, Text::Align::left, placed.label_width);
    const Rect middle = placed.part(0);
    fill(placed.control(), colors.cell);
    if (shown.is_edited || (widget.enabled && is_hovered(middle))) {
      fill(middle, colors.accent, 255, 2 * scale);
    } else if (widget.kind == Kind::field) {
      fill(middle, colors.disabled, 255, 1);
    }
    if (widget.kind == Kind::field || shown.is_edited) {
      typed_text(shown, middle, color);
    } else {
      const auto option = static_cast<std::size_t>(std::ranges::find(widget.options, shown.value) -
                                                   widget.options.begin());
      write(option < widget.option_labels.size() ? widget.option_labels[option] : shown.value,
            middle.centre(), size, color, Text::Align::centre, middle.size().x - 4 * scale);
    }
    if (widget.kind == Kind::field) return;
    const bool is_number = widget.kind == Kind::number;
    button(placed.part(-1), {is_number ? "−" : "◂"},
           widget.enabled && !(is_number && shown.value == number_text(widget.min)));
    button(placed.part(1), {is_number ? "+" : "▸"},
           widget.enabled && !(is_number && shown.value == number_text(widget.max)));
  }

  void widget(const std::string& window, const PlacedWidget& placed) const {
    const Widget& shown = *placed.widget;
    const Rect rect = placed.rect;
    if (!visible(rect)) return;
    if (shown.kind == Kind::box && !shown.drop_verb.empty()) {
      fill(rect, palette::drop_area);
      if (context.dragged != EntityId::none)
        fill(rect, palette::accent, is_hovered(rect) ? 255 : 90, 2 * scale);
    }
    if (shown.kind == Kind::text) paragraph(placed);
    if (shown.kind == Kind::slots) slots(placed);
    if (shown.kind == Kind::button) button(rect, placed.lines, shown.enabled);
    if (shown.kind == Kind::bar) bar(shown, rect);
    if (shown.kind == Kind::image) image(shown, rect);
    if (shown.takes_a_value()) control(window, placed);
    if (placed.most_scroll > 0) {
      fill(placed.scroll_track(scale), colors.cell);
      fill(placed.scroll_thumb(scale), colors.faint(), 150);
    }
    if (const auto entity = item_of(shown, context.view.catalog))
      item(*entity, placement_of(*entity, context.view.catalog).quantity, rect);
  }
};

}  // namespace

std::optional<Mirrored> item_of(const Widget& widget, const Catalog& catalog) {
  if (widget.kind != Kind::item || raw(widget.type) >= catalog.types.size()) return std::nullopt;
  return Mirrored{.id = widget.holder, .type = widget.type, .state = widget.state};
}

void paint(const PlacedWindow& window, const PaintContext& context, Overlay& overlay) {
  const float scale = context.scale;
  Painter painter{context, overlay, window.frame};
  const Colors& colors = painter.colors;
  const bool is_panel = window.root->placement != Widget::Placement::window;
  const Rect close = window.close_button;
  const bool can_close = close.size().x > 0;
  const float rounding = (is_panel ? 8.F : 10.F) * scale;
  const std::uint8_t opacity = is_panel ? 210 : 255;
  overlay.patches.push_back(
      {.rect = window.frame, .rounding = rounding, .color = colors.panel, .opacity = opacity});
  if (!is_panel) {
    overlay.patches.push_back({.rect = window.frame,
                               .rounding = rounding,
                               .outline = 1,
                               .color = can_close ? colors.border : colors.faint()});
  }
  painter.write(window.root->text,
                {window.viewport.low.x,
                 (window.frame.low.y + window.viewport.low.y) / 2 + (is_panel ? 2 * scale : 0)},
                is_panel ? 15 : 17, is_panel ? colors.of(Widget::Style::heading) : colors.text(),
                Text::Align::left,
                (can_close ? close.low.x : window.viewport.high.x) - window.viewport.low.x);
  if (can_close) {
    if (close.contains(context.cursor)) painter.fill(close, colors.border);
    painter.write("×", close.centre(), 20, colors.faint(), Text::Align::centre, 40 * scale);
  }
  for (const int axis : {0, 1}) {
    if (window.most_scroll()[axis] <= 0) continue;
    painter.fill(window.scroll_track(axis), colors.cell);
    painter.fill(window.scroll_thumb(axis), colors.faint(), 150);
  }
  for (const PlacedWidget& placed : window.widgets) {
    painter.clip = placed.clip;
    painter.widget(window.name, placed);
  }
}

void paint_dragged(const Mirrored& item, int quantity, Rect rect, const PaintContext& context,
                   Overlay& overlay) {
  Painter{context, overlay, rect, 300 * context.scale}.item(item, quantity, rect);
}

}  // namespace patina
