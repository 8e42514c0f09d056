#include "client/view/windows/layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

using Flow = Widget::Flow;
using Kind = Widget::Kind;

// All of these are before scaling.
constexpr float window_padding = 12;
constexpr float title_height = 38;
constexpr float widget_gap = 6;
constexpr float button_height = 28;
constexpr float button_padding = 12;
constexpr float most_button_width = 340;  // Unless it is given more. Its text wraps.
constexpr float bar_height = 10;
constexpr float labelled_bar_height = 20;
constexpr float control_width = 150;
constexpr int usual_image_lines = 4;
constexpr float panel_padding = 8;
constexpr float panel_title_height = 30;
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

float lines_high(int lines, float scale) {
  return std::round(static_cast<float>(lines) * text_size(Widget::Style::plain) * line_height *
                    scale);
}

float label_width(const Widget& widget, const LayoutContext& context) {
  if (widget.text.empty()) return 0;
  return context.text_width(widget.text, text_size(Widget::Style::plain) * context.scale) +
         2 * widget_gap * context.scale;
}

float padding_of(const Widget& root, float scale) {
  return std::round((root.placement == Widget::Placement::window ? window_padding : panel_padding) *
                    scale);
}

// 0 for one that takes whatever width it is given.
float fixed_width(const Widget& widget, const LayoutContext& context) {
  if (widget.kind == Kind::item) return item_side * context.scale;
  if (widget.kind == Kind::image)
    return lines_high(widget.size > 0 ? widget.size : usual_image_lines, context.scale);
  if (widget.kind == Kind::button) {
    return std::min(
        context.text_width(widget.text, text_size(Widget::Style::plain) * context.scale) +
            2 * button_padding * context.scale,
        most_button_width * context.scale);
  }
  const Compartment* compartment =
      widget.kind == Kind::slots ? compartment_of(widget, context.items) : nullptr;
  return compartment != nullptr && compartment->is_gear() ? std::floor(slot_side * context.scale)
                                                          : 0;
}

class Layouter {
 public:
  Layouter(const LayoutContext& context, PlacedWindow& window)
      : context_(context),
        scale_(context.scale),
        window_name_(window.name),
        placed_(window.widgets) {}

  // Gives its size.
  glm::vec2 place(const Widget& widget, glm::vec2 at, float width) {
    const std::size_t number = placed_.size();
    placed_.push_back({&widget});
    glm::vec2 size{width, 0};
    switch (widget.kind) {
      case Kind::box:
        size = widget.scrolls && number > 0 ? place_scrolling(number, at, width)
                                            : place_box(widget, at, width);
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
      case Kind::button: {
        const auto& lines = placed_[number].lines =
            wrapped(widget.text, text_size(Widget::Style::plain) * scale_,
                    width - button_padding * scale_, context_.text_width);
        size.y = button_height * scale_ +
                 lines_high(std::max(static_cast<int>(lines.size()) - 1, 0), scale_);
        break;
      }
      case Kind::bar:
        size.y = (widget.text.empty() ? bar_height : labelled_bar_height) * scale_;
        break;
      case Kind::image:
        size.y = fixed_width(widget, context_);
        break;
      case Kind::choice:
      case Kind::number:
      case Kind::field:
        size.y = button_height * scale_;
        // Those of a form line up, unless a label needs more.
        if (!widget.text.empty())
          placed_[number].label_width =
              std::clamp(label_width(widget, context_), width * 0.36F, width * 0.6F);
        break;
    }
    placed_[number].descendants = placed_.size() - number - 1;
    placed_[number].rect = {at, at + size};
    return size;
  }

 private:
  glm::vec2 place_scrolling(std::size_t number, glm::vec2 at, float width) {
    const Widget& box = *placed_[number].widget;
    std::string name = window_name_ + '\n' +
                       (box.key.empty() ? '\n' + std::to_string(++scrolling_boxes_) : box.key);
    const float content = place_box(box, at, width - scroll_bar_width * scale_).y;
    const float height = std::min(content, lines_high(std::max(box.size, 2), scale_));
    PlacedWidget& placed = placed_[number];
    placed.most_scroll = content - height;
    placed.scroll = std::round(std::clamp(context_.scroll_of(name).y, 0.F, placed.most_scroll));
    placed.scroll_name = std::move(name);
    for (PlacedWidget& inner : std::span(placed_).subspan(number + 1))
      inner.rect = inner.rect.moved({0, -placed.scroll});
    return {width, height};
  }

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
    const float inset = box.drop_verb.empty() ? 0 : widget_gap * scale_;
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
      if (before != nullptr && !are_lines) size.y += widget_gap * scale_;
      const glm::vec2 taken = place(child, at + glm::vec2(0, size.y), width);
      size = {std::max(size.x, taken.x), size.y + taken.y};
      before = &child;
    }
    return size;
  }

  // Those without a width of their own share what the others leave, and all are centred upright.
  glm::vec2 place_row(const Widget& box, glm::vec2 at, float width) {
    float left = width + widget_gap * scale_;
    float sharers = 0;
    for (const Widget& child : box.children) {
      const float own = fixed_width(child, context_);
      left -= own + widget_gap * scale_;
      sharers += own == 0 ? 1 : 0;
    }
    glm::vec2 size{-widget_gap * scale_, 0};
    std::vector<std::size_t> starts;
    for (const Widget& child : box.children) {
      starts.push_back(placed_.size());
      size.x += widget_gap * scale_;
      const float own = fixed_width(child, context_);
      const glm::vec2 taken = place(child, at + glm::vec2(size.x, 0),
                                    own > 0 ? own : std::max(left / sharers, least_cell * scale_));
      size = {size.x + taken.x, std::max(size.y, taken.y)};
    }
    starts.push_back(placed_.size());
    for (std::size_t child = 0; child + 1 < starts.size(); ++child) {
      const glm::vec2 down{0, std::floor((size.y - placed_[starts[child]].rect.size().y) / 2)};
      for (std::size_t part = starts[child]; part < starts[child + 1]; ++part)
        placed_[part].rect = placed_[part].rect.moved(down);
    }
    return glm::max(size, 0.F);
  }

  glm::vec2 place_grid(const Widget& box, glm::vec2 at, float width) {
    glm::vec2 next{};
    float bottom = 0;
    for (const Widget& child : box.children) {
      const float own = fixed_width(child, context_);
      const float share =
          (width + widget_gap * scale_ / 2) / static_cast<float>(std::max(box.columns, 1)) -
          widget_gap * scale_ / 2;
      const float needed = box.columns > 0 ? std::floor(share)
                           : own > 0       ? std::min(own, width)
                                           : width;
      if (next.x > 0 && next.x + needed > width) next = {0, bottom + widget_gap * scale_ / 2};
      bottom = std::max(bottom, next.y + place(child, at + next, needed).y);
      next.x += needed + widget_gap * scale_ / 2;
    }
    return {width, bottom};
  }

  const LayoutContext& context_;
  float scale_;
  const std::string& window_name_;
  int scrolling_boxes_ = 0;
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
    width =
        columns * (fixed_width(widget.children.front(), context) + widget_gap * context.scale / 2);
  }
  for (const Widget& child : widget.children) width = std::max(width, widest(child, context));
  return width;
}

// At which nothing in it wraps.
float unwrapped_width(const Widget& widget, const LayoutContext& context) {
  if (widget.kind == Kind::text) {
    float width = 0;
    const float size = text_size(widget.style) * context.scale;
    for (const std::string& line :
         wrapped(widget.text, size, std::numeric_limits<float>::max(), context.text_width))
      width = std::max(width, context.text_width(line, size) + 1);
    return width;
  }
  if (widget.kind == Kind::bar) return std::max(label_width(widget, context), 90 * context.scale);
  if (widget.takes_a_value()) return label_width(widget, context) + control_width * context.scale;
  if (widget.kind != Kind::box) return widest(widget, context);
  const float between = widget_gap * context.scale;
  float fixed = 0;
  float most = 0;
  float sharers = 0;
  for (const Widget& child : widget.children) {
    const bool is_fixed = widget.flow == Flow::row && fixed_width(child, context) > 0;
    if (is_fixed) fixed += fixed_width(child, context) + between;
    if (!is_fixed) most = std::max(most, unwrapped_width(child, context));
    sharers += is_fixed ? 0 : 1;
  }
  const float across =
      widget.flow == Flow::row ? sharers : static_cast<float>(std::max(widget.columns, 1));
  return std::max(fixed + across * (most + between) - between, widest(widget, context)) +
         (widget.scrolls ? scroll_bar_width * context.scale : 0);
}

void set_clips(std::span<PlacedWidget> widgets, Rect clip) {
  while (!widgets.empty()) {
    PlacedWidget& first = widgets.front();
    first.clip = clip;
    const Rect inner = clip.clipped(first.rect);
    set_clips(widgets.subspan(1, first.descendants), first.scroll_name.empty() ? clip : inner);
    widgets = widgets.subspan(1 + first.descendants);
  }
}

}  // namespace

float text_size(Widget::Style style) {
  if (style == Widget::Style::heading) return 15;
  return style == Widget::Style::plain ? 14 : 13;
}

float natural_width(const Widget& root, const LayoutContext& context) {
  return widest(root, context) + 2 * window_padding * context.scale + 1;
}

float snug_width(const Widget& root, float most, const LayoutContext& context) {
  const float closing =
      root.placement == Widget::Placement::window ? title_height * context.scale : 0;
  const float title =
      root.text.empty() ? 0 : context.text_width(root.text, 17 * context.scale) + closing;
  const float inside =
      std::min(std::max(unwrapped_width(root, context), title), most * context.scale);
  return std::ceil(std::max(inside, widest(root, context))) + 2 * padding_of(root, context.scale) +
         2;
}

PlacedWindow lay_out(std::string name, const Widget& root, Rect room, glm::vec2 scroll,
                     const LayoutContext& context) {
  const bool is_panel = root.placement != Widget::Placement::window;
  const float margin = padding_of(root, context.scale);
  // A mod's window has its close button even without a title.
  const bool has_title = !root.text.empty() || (!is_panel && name.find(':') != std::string::npos);
  const float top = has_title
                        ? std::round((is_panel ? panel_title_height : title_height) * context.scale)
                        : margin;
  room = {glm::round(room.low), glm::round(room.high)};
  PlacedWindow window{std::move(name), &root, room};
  window.viewport = {room.low + glm::vec2(margin, top), room.high - margin};
  window.viewport.high = glm::max(window.viewport.high, window.viewport.low + 1.F);
  window.content =
      Layouter(context, window).place(root, window.viewport.low, window.viewport.size().x);

  window.viewport.high.y =
      std::min(window.viewport.high.y, window.viewport.low.y + std::ceil(window.content.y));
  window.frame.high.y = window.viewport.high.y + margin;
  if (window.most_scroll().x < 1) window.content.x = window.viewport.size().x;
  window.scroll = glm::round(glm::clamp(scroll, glm::vec2(0), window.most_scroll()));
  for (PlacedWidget& placed : window.widgets) placed.rect = placed.rect.moved(-window.scroll);
  set_clips(window.widgets, window.viewport);
  if (has_title && !is_panel)
    window.close_button =
        Rect::around({room.high.x - top / 2, room.low.y + top / 2}, glm::vec2(top * 0.7F));
  return window;
}

}  // namespace patina
