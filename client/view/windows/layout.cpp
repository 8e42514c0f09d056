#include "client/view/windows/layout.hpp"

#include <algorithm>
#include <cmath>

#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

using Flow = Widget::Flow;
using Kind = Widget::Kind;

// All of these are before scaling.
constexpr float padding = 12;
constexpr float title_height = 38;
constexpr float gap = 6;
constexpr float button_height = 28;
constexpr float bar_height = 10;
constexpr float least_drop_height = 72;
constexpr float slot_side = 66;
constexpr float item_side = 66;
constexpr float least_cell = 20;
constexpr float most_cell = 40;
// A grid of many columns has smaller cells, so as not to fill the screen.
constexpr float usual_grid_width = 400;
constexpr std::size_t usual_gear_columns = 4;

float largest_cell(int columns) {
  return std::clamp(usual_grid_width / static_cast<float>(columns), least_cell, most_cell);
}

const Compartment* compartment_of(const Widget& slots, const ItemView& items) {
  const std::span<const Compartment> all = items.compartments_of(slots.holder);
  const bool exists = slots.compartment < all.size() && all[slots.compartment].slots > 0;
  return exists ? &all[slots.compartment] : nullptr;
}

// 0 for one that takes whatever width it is given.
float fixed_width(const Widget& widget, const LayoutContext& context) {
  if (widget.kind == Kind::item) return item_side * context.scale;
  if (widget.kind == Kind::button)
    return context.text_width(widget.text, text_size(Widget::Style::plain) * context.scale) +
           24 * context.scale;
  const Compartment* compartment =
      widget.kind == Kind::slots ? compartment_of(widget, context.items) : nullptr;
  return compartment != nullptr && compartment->is_gear() ? std::floor(slot_side * context.scale)
                                                          : 0;
}

class Layouter {
 public:
  Layouter(const LayoutContext& context, std::vector<PlacedWidget>& placed)
      : context_(context), scale_(context.scale), placed_(placed) {}

  // Gives its size.
  glm::vec2 place(const Widget& widget, glm::vec2 at, float width) {
    const std::size_t number = placed_.size();
    placed_.push_back({&widget});
    glm::vec2 size{width, 0};
    switch (widget.kind) {
      case Kind::box:
        size = place_box(widget, at, width);
        break;
      case Kind::text: {
        const float letters = text_size(widget.style) * scale_;
        placed_[number].lines = wrapped(widget.text, letters, width, context_.text_width);
        size.y = static_cast<float>(placed_[number].lines.size()) * letters * line_height;
        break;
      }
      case Kind::item:
        size = glm::vec2(item_side * scale_);
        break;
      case Kind::slots:
        size = size_slots(placed_[number], width);
        break;
      case Kind::button:
        size.y = button_height * scale_;
        break;
      case Kind::bar:
        size.y = bar_height * scale_;
        break;
    }
    placed_[number].rect = {at, at + size};
    return size;
  }

 private:
  glm::vec2 size_slots(PlacedWidget& slots, float width) const {
    slots.compartment = compartment_of(*slots.widget, context_.items);
    if (slots.compartment == nullptr) return {};
    const int count = slots.compartment->slots;
    slots.columns = slots.compartment->columns;
    if (slots.columns > 0) {
      slots.cell = std::clamp(width / static_cast<float>(slots.columns), least_cell * scale_,
                              largest_cell(slots.columns) * scale_);
    } else {
      slots.cell = slot_side * scale_;
      slots.columns = std::clamp(static_cast<int>(width / std::floor(slots.cell)), 1, count);
    }
    slots.cell = std::max(std::floor(slots.cell), 1.F);
    const int rows = (count + slots.columns - 1) / slots.columns;
    return glm::vec2(slots.columns, rows) * slots.cell;
  }

  glm::vec2 place_box(const Widget& box, glm::vec2 at, float width) {
    const float inset = box.drop_verb.empty() ? 0 : gap * scale_;
    at += inset;
    width -= 2 * inset;
    glm::vec2 size = box.flow == Flow::column ? place_column(box, at, width)
                     : box.flow == Flow::row  ? place_row(box, at, width)
                                              : place_grid(box, at, width);
    size = glm::vec2(std::max(size.x, width), size.y) + 2 * inset;
    if (inset > 0) size.y = std::max(size.y, least_drop_height * scale_);
    return size;
  }

  glm::vec2 place_column(const Widget& box, glm::vec2 at, float width) {
    glm::vec2 size{};
    const Widget* before = nullptr;
    for (const Widget& child : box.children) {
      const bool are_lines =
          before != nullptr && before->kind == Kind::text && child.kind == Kind::text;
      if (before != nullptr && !are_lines) size.y += gap * scale_;
      const glm::vec2 taken = place(child, at + glm::vec2(0, size.y), width);
      size = {std::max(size.x, taken.x), size.y + taken.y};
      before = &child;
    }
    return size;
  }

  // Those without a width of their own share what the others leave, and all are centred upright.
  glm::vec2 place_row(const Widget& box, glm::vec2 at, float width) {
    float left = width + gap * scale_;
    float sharers = 0;
    for (const Widget& child : box.children) {
      const float own = fixed_width(child, context_);
      left -= own + gap * scale_;
      sharers += own == 0 ? 1 : 0;
    }
    glm::vec2 size{-gap * scale_, 0};
    std::vector<std::size_t> starts;
    for (const Widget& child : box.children) {
      starts.push_back(placed_.size());
      size.x += gap * scale_;
      const float own = fixed_width(child, context_);
      const glm::vec2 taken = place(child, at + glm::vec2(size.x, 0),
                                    own > 0 ? own : std::max(left / sharers, least_cell * scale_));
      size = {size.x + taken.x, std::max(size.y, taken.y)};
    }
    starts.push_back(placed_.size());
    for (std::size_t child = 0; child + 1 < starts.size(); ++child) {
      const glm::vec2 down{0, std::floor((size.y - placed_[starts[child]].rect.size().y) / 2)};
      for (std::size_t part = starts[child]; part < starts[child + 1]; ++part)
        placed_[part].rect = {placed_[part].rect.low + down, placed_[part].rect.high + down};
    }
    return glm::max(size, 0.F);
  }

  glm::vec2 place_grid(const Widget& box, glm::vec2 at, float width) {
    glm::vec2 next{};
    float bottom = 0;
    for (const Widget& child : box.children) {
      const float own = fixed_width(child, context_);
      const float needed = own > 0 ? std::min(own, width) : width;
      if (next.x > 0 && next.x + needed > width) next = {0, bottom + gap * scale_ / 2};
      bottom = std::max(bottom, next.y + place(child, at + next, needed).y);
      next.x += needed + gap * scale_ / 2;
    }
    return {width, bottom};
  }

  const LayoutContext& context_;
  float scale_;
  std::vector<PlacedWidget>& placed_;
};

float widest(const Widget& widget, const LayoutContext& context) {
  float width = fixed_width(widget, context);
  if (const Compartment* slots =
          widget.kind == Kind::slots ? compartment_of(widget, context.items) : nullptr) {
    const float cells = slots->columns > 0
                            ? static_cast<float>(slots->columns) * largest_cell(slots->columns)
                            : std::ceil(std::sqrt(static_cast<float>(slots->slots))) * slot_side;
    width = cells * context.scale;
  }
  if (widget.flow == Flow::grid && !widget.children.empty()) {
    const auto columns = static_cast<float>(std::min(widget.children.size(), usual_gear_columns));
    width = columns * (fixed_width(widget.children.front(), context) + gap * context.scale / 2);
  }
  for (const Widget& child : widget.children) width = std::max(width, widest(child, context));
  return width;
}

}  // namespace

Rect PlacedWidget::cells(Slot slot, Footprint size) const {
  const int number = slot - compartment->first;
  const int row = number / columns;
  const glm::vec2 low = rect.low + glm::vec2(number % columns, row) * cell;
  const glm::vec2 span =
      compartment->columns > 0 ? glm::vec2(size.width, size.height) : glm::vec2(1);
  return {low, glm::min(low + span * cell, rect.high)};
}

Slot PlacedWidget::slot_at(glm::vec2 pixel, Footprint size) const {
  const glm::ivec2 span =
      compartment->columns > 0 ? glm::ivec2(size.width, size.height) : glm::ivec2(1);
  const glm::ivec2 whole = glm::round(rect.size() / cell);
  const glm::ivec2 corner =
      glm::clamp(glm::ivec2(glm::floor((pixel - rect.low) / cell)) - (span - 1) / 2, glm::ivec2(0),
                 glm::max(whole - span, 0));
  return static_cast<Slot>(compartment->first +
                           std::min(corner.y * columns + corner.x, compartment->slots - 1));
}

Rect PlacedWindow::scroll_track(int axis) const {
  const float margin = viewport.low.x - frame.low.x;
  Rect track = viewport;
  track.low[1 - axis] = viewport.high[1 - axis] + margin / 6;
  track.high[1 - axis] = viewport.high[1 - axis] + margin * 5 / 6;
  return track;
}

Rect PlacedWindow::scroll_thumb(int axis) const {
  Rect thumb = scroll_track(axis);
  const float per_pixel = thumb.size()[axis] / content[axis];
  thumb.low[axis] += scroll[axis] * per_pixel;
  thumb.high[axis] = thumb.low[axis] + viewport.size()[axis] * per_pixel;
  return thumb;
}

float text_size(Widget::Style style) {
  if (style == Widget::Style::heading) return 15;
  return style == Widget::Style::plain ? 14 : 13;
}

float natural_width(const Widget& root, const LayoutContext& context) {
  return widest(root, context) + 2 * padding * context.scale + 1;
}

PlacedWindow lay_out(std::string name, const Widget& root, Rect room, glm::vec2 scroll,
                     const LayoutContext& context) {
  const float margin = std::round(padding * context.scale);
  const float top = root.text.empty() ? margin : std::round(title_height * context.scale);
  room = {glm::round(room.low), glm::round(room.high)};
  PlacedWindow window{std::move(name), &root, room};
  window.viewport = {room.low + glm::vec2(margin, top), room.high - margin};
  window.viewport.high = glm::max(window.viewport.high, window.viewport.low + 1.F);
  window.content =
      Layouter(context, window.widgets).place(root, window.viewport.low, window.viewport.size().x);

  window.viewport.high.y =
      std::min(window.viewport.high.y, window.viewport.low.y + std::ceil(window.content.y));
  window.frame.high.y = window.viewport.high.y + margin;
  if (window.most_scroll().x < 1) window.content.x = window.viewport.size().x;
  window.scroll = glm::round(glm::clamp(scroll, glm::vec2(0), window.most_scroll()));
  for (PlacedWidget& placed : window.widgets)
    placed.rect = {placed.rect.low - window.scroll, placed.rect.high - window.scroll};
  if (!root.text.empty())
    window.close_button =
        Rect::around({room.high.x - top / 2, room.low.y + top / 2}, glm::vec2(top * 0.7F));
  return window;
}

}  // namespace patina
