#include "client/ui/inventory/window_set.hpp"

#include <algorithm>
#include <cmath>

#include "client/view/hud/panel.hpp"
#include "client/view/windows/inventory_windows.hpp"

namespace patina {
namespace {

using Kind = Widget::Kind;

// Before scaling.
constexpr float gap = 10;
constexpr float least_width = 230;
constexpr float server_width = 380;
constexpr float most_width = 700;

// Keeps the names of the client's own windows apart from the server's.
constexpr char own_mark = '\n';

Rect cells_of(const PlacedWidget& slots, const ItemView& items, const ItemPlacement& item) {
  return slots.cells(held(item.location)->slot, items.look_of(item).footprint.turned(item.rotated));
}

}  // namespace

WindowSet::WindowSet(const ViewContext& context, const std::map<std::string, Widget>& from_server,
                     const ScrollOffsets& scrolls, glm::ivec2 screen, const LayoutContext& layout)
    : layout_(layout), screen_(screen) {
  const auto add = [&](Column& column, std::string name, const Widget& root, float least) {
    column.windows.emplace_back(std::move(name), &root);
    column.width = std::max({column.width, least * layout.scale,
                             std::min(natural_width(root, layout), most_width * layout.scale)});
    column.least_width = std::max(column.least_width, std::min(least, 330.F) * layout.scale);
  };
  const auto add_own = [&](Column& column, const char* name, std::optional<Widget> root) {
    if (root)
      add(column, own_mark + std::string(name), own_.emplace_back(std::move(*root)), least_width);
  };
  const auto takes_drops = [](const auto& named) {
    return std::ranges::any_of(named.second.children,
                               [](const Widget& box) { return !box.drop_verb.empty(); });
  };

  std::vector<Column> columns(3);
  add_own(columns[0], "character",
          character_window(context, layout.items, std::ranges::none_of(from_server, takes_drops)));
  add_own(columns[1], "bags", bags_window(context, layout.items));
  add_own(columns[2], "container", container_window(context, layout.items));
  for (const auto& [name, root] : from_server) add(columns[2], name, root, server_width);
  columns[2].keeps_right = true;
  // A trade starts with choosing among one's own things.
  has_other_side_ = !columns[2].windows.empty() && std::ranges::none_of(from_server, takes_drops);
  std::erase_if(columns, [](const Column& column) { return column.windows.empty(); });
  arrange(std::move(columns), scrolls);
}

// The player's own are at the left and the rest at the right, so that the character shows between.
void WindowSet::arrange(std::vector<Column> columns, const ScrollOffsets& scrolls) {
  const float margin = hud_margin * layout_.scale;
  const float between = gap * layout_.scale;
  float excess = 2 * margin - between - screen_.x;
  float flexible = 1;
  for (const Column& column : columns) {
    excess += column.width + between;
    flexible += column.width - column.least_width;
  }
  const float squeeze = std::clamp(excess / flexible, 0.F, 1.F);

  const float bottom = screen_.y - footer_height * layout_.scale;
  float left = margin;
  for (const Column& column : columns) {
    const float width = std::lerp(column.width, column.least_width, squeeze);
    if (column.keeps_right) left = screen_.x - margin - width;
    float top = margin;
    auto sharers = static_cast<float>(column.windows.size());
    for (const auto& [name, root] : column.windows) {
      const Rect room{{left, top}, {left + width, top + (bottom - top) / sharers--}};
      const auto scroll = scrolls.find(name);
      windows_.push_back(lay_out(name, *root, room,
                                 scroll != scrolls.end() ? scroll->second : glm::vec2(), layout_));
      top = windows_.back().frame.high.y + between;
    }
    left += width + between;
  }
}

void WindowSet::add_popup(const Widget& root, glm::vec2 at) {
  const float width = natural_width(root, layout_);
  const auto lay_out_at = [&](glm::vec2 corner) {
    return lay_out(own_mark + std::string("popup"), root,
                   {corner, corner + glm::vec2(width, screen_.y)}, {}, layout_);
  };
  const glm::vec2 size = lay_out_at(at).frame.size();
  windows_.push_back(lay_out_at(glm::max(glm::min(at, screen_ - size), 0.F)));
  has_popup_ = true;
}

std::optional<WindowTarget> WindowSet::first() const {
  const PlacedWindow& window = has_popup_ || has_other_side_ ? windows_.back() : windows_.front();
  std::vector<WindowTarget> targets;
  for (const PlacedWidget& placed : window.widgets) add_targets(window, placed, false, targets);
  std::erase_if(targets, [&](const WindowTarget& target) {
    return !window.viewport.contains(target.rect.centre());
  });
  if (targets.empty()) return next({}, {}, false);
  const auto in_slots = std::ranges::find(
      targets, Kind::slots, [](const WindowTarget& target) { return target.placed->widget->kind; });
  return in_slots != targets.end() ? *in_slots : targets.front();
}

bool WindowSet::is_from_server(const PlacedWindow& window) const {
  return std::ranges::none_of(own_, [&](const Widget& root) { return &root == window.root; });
}

std::string WindowSet::drop_verb() const {
  for (const PlacedWindow& window : windows_) {
    for (const PlacedWidget& placed : window.widgets) {
      if (!placed.widget->drop_verb.empty()) return placed.widget->drop_verb;
    }
  }
  return "";
}

std::optional<WindowTarget> WindowSet::at(glm::vec2 pixel) const {
  const auto window =
      std::find_if(has_popup_ ? windows_.end() - 1 : windows_.begin(), windows_.end(),
                   [&](const PlacedWindow& one) { return one.frame.contains(pixel); });
  if (window == windows_.end()) return std::nullopt;
  WindowTarget target{&*window, nullptr, window->frame};
  if (!window->viewport.contains(pixel)) return target;
  for (const PlacedWidget& placed : window->widgets) {
    if (placed.widget->kind != Kind::box && placed.rect.contains(pixel))
      target = {&*window, &placed, placed.rect};
  }
  if (target.placed == nullptr) return target;

  const Widget& widget = *target.placed->widget;
  if (widget.kind == Kind::item) target.item = layout_.items.find(widget.holder);
  if (target.placed->compartment == nullptr) return target;
  for (const ItemPlacement& item : layout_.items.held_by(widget.holder)) {
    if (!target.placed->compartment->has(held(item.location)->slot)) continue;
    const Rect cells = cells_of(*target.placed, layout_.items, item);
    if (cells.contains(pixel)) target = {target.window, target.placed, cells, item};
  }
  return target;
}

const Widget* WindowSet::drop_box_at(glm::vec2 pixel) const {
  const Widget* box = nullptr;
  for (const PlacedWindow& window : windows_) {
    for (const PlacedWidget& placed : window.widgets) {
      if (!placed.widget->drop_verb.empty() && placed.rect.contains(pixel) &&
          window.viewport.contains(pixel))
        box = placed.widget;
    }
  }
  return box;
}

void WindowSet::add_targets(const PlacedWindow& window, const PlacedWidget& placed, bool carrying,
                            std::vector<WindowTarget>& targets) const {
  const Widget& widget = *placed.widget;
  const bool is_whole_target = carrying ? !widget.drop_verb.empty()
                                        : widget.kind == Kind::button || widget.kind == Kind::item;
  if (is_whole_target) targets.push_back({&window, &placed, placed.rect});
  const Compartment* compartment = placed.compartment;
  if (compartment == nullptr) return;
  if (carrying || compartment->columns == 0) {
    for (Slot slot = compartment->first; compartment->has(slot); ++slot)
      targets.push_back({&window, &placed, placed.cells(slot)});
    return;
  }
  for (const ItemPlacement& item : layout_.items.held_by(widget.holder)) {
    if (compartment->has(held(item.location)->slot))
      targets.push_back({&window, &placed, cells_of(placed, layout_.items, item)});
  }
}

std::optional<WindowTarget> WindowSet::next(glm::vec2 from, glm::vec2 direction,
                                            bool carrying) const {
  std::vector<WindowTarget> targets;
  for (const PlacedWindow& window : windows_) {
    if (has_popup_ && &window != &windows_.back()) continue;
    for (const PlacedWidget& placed : window.widgets)
      add_targets(window, placed, carrying, targets);
  }

  const auto current = at(from);
  std::optional<WindowTarget> best;
  float least = 0;
  for (const WindowTarget& target : targets) {
    const bool is_near = current && current->window == target.window;
    if (!is_near && !target.window->viewport.contains(target.rect.centre())) continue;
    const glm::vec2 way = target.rect.centre() - from;
    const glm::vec2 outside = glm::clamp(from, target.rect.low, target.rect.high) - from;
    const float ahead = glm::dot(way, direction);
    if (direction != glm::vec2() && (ahead < 1 || glm::dot(outside, direction) <= 0)) continue;
    // Straight ahead is worth more than near.
    const float cost =
        glm::length(way) + 3 * glm::length(outside - direction * glm::dot(outside, direction));
    if (best && cost >= least) continue;
    best = target;
    least = cost;
  }
  return best;
}

}  // namespace patina
