#include "client/view/windows/painting.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

using Kind = Widget::Kind;

Color color_of(Widget::Style style) {
  return std::array{palette::text, palette::faint_text, palette::accent, palette::health,
                    palette::alarm}[raw(style)];
}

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

  [[nodiscard]] std::optional<Rect> visible(Rect rect) const {
    rect = {glm::max(rect.low, clip.low), glm::min(rect.high, clip.high)};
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
    if (is_hovered(rect)) fill(rect, palette::accent, 255, 2 * scale);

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
      fill(placed.cells(slot).grown(-1), palette::cell);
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
            palette::faint_text, Text::Align::centre, placed.cell - 4 * scale);
    }
    const bool has_hands = placed.widget->holder == context.view.avatar.id &&
                           compartment.first == 0 && compartment.columns == 0 &&
                           context.view.selected() < compartment.slots;
    if (has_hands)
      fill(placed.cells(static_cast<Slot>(context.view.selected())), palette::text, 200,
           std::max(scale, 1.F));
  }

  void button(const PlacedWidget& placed) const {
    const bool enabled = placed.widget->enabled;
    fill(placed.rect, enabled ? palette::button : palette::cell);
    if (is_hovered(placed.rect))
      fill(placed.rect, enabled ? palette::accent : palette::row, 255, 2 * scale);
    write(placed.widget->text, placed.rect.centre(), text_size(Widget::Style::plain),
          enabled ? palette::text : Color{120, 130, 144}, Text::Align::centre,
          placed.rect.size().x - 4 * scale);
  }

  void widget(const PlacedWidget& placed) const {
    const Widget& shown = *placed.widget;
    const Rect rect = placed.rect;
    if (!visible(rect)) return;
    if (shown.kind == Kind::box && !shown.drop_verb.empty()) {
      fill(rect, palette::drop_area);
      if (context.dragged != EntityId::none)
        fill(rect, palette::accent, is_hovered(rect) ? 255 : 90, 2 * scale);
    }
    const float height = text_size(shown.style) * line_height * scale;
    float y = rect.low.y + height / 2;
    for (const std::string& line : placed.lines) {
      write(line, {rect.low.x, y}, text_size(shown.style), color_of(shown.style), Text::Align::left,
            rect.size().x + 4 * scale);
      y += height;
    }
    if (shown.kind == Kind::slots) slots(placed);
    if (shown.kind == Kind::button) button(placed);
    if (shown.kind == Kind::bar) {
      fill(rect, palette::cell);
      fill({rect.low, rect.low + rect.size() * glm::vec2(shown.share, 1)},
           shown.style == Widget::Style::plain ? palette::accent : color_of(shown.style));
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
  overlay.patches.push_back(
      {.rect = window.frame, .rounding = 10 * scale, .color = palette::panel});
  overlay.patches.push_back(
      {.rect = window.frame,
       .rounding = 10 * scale,
       .outline = 1,
       .color = window.root->text.empty() ? palette::faint_text : palette::row});

  const Painter border{context, overlay, window.frame};
  if (!window.root->text.empty()) {
    const Rect close = window.close_button;
    border.write(window.root->text, {window.viewport.low.x, close.centre().y}, 17, palette::text,
                 Text::Align::left, close.low.x - window.viewport.low.x);
    if (close.contains(context.cursor)) border.fill(close, palette::row);
    border.write("×", close.centre(), 20, palette::faint_text, Text::Align::centre, 40 * scale);
  }
  for (const int axis : {0, 1}) {
    if (window.most_scroll()[axis] <= 0) continue;
    border.fill(window.scroll_track(axis), palette::cell);
    border.fill(window.scroll_thumb(axis), palette::faint_text, 150);
  }

  const Painter inside{context, overlay, window.viewport};
  for (const PlacedWidget& placed : window.widgets) inside.widget(placed);
}

void paint_dragged(const Mirrored& item, int quantity, Rect rect, const PaintContext& context,
                   Overlay& overlay) {
  Painter{context, overlay, rect, 300 * context.scale}.item(item, quantity, rect);
}

}  // namespace patina
