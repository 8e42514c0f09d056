#include "client/ui/inventory/window_set.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "client/view/hud/panel.hpp"
#include "client/view/windows/inventory_windows.hpp"

namespace patina {
namespace {

using WidgetKind = Widget::Kind;

// Before scaling.
constexpr float window_gap = 10;
constexpr float least_width = 230;
constexpr float server_width = 380;
constexpr float most_width = 700;
constexpr float most_centred_width = 500;
constexpr float centred_top = 0.14F;  // Of the screen.

// Keeps the names of the client's own windows apart from the server's.
constexpr char own_mark = '\n';

Rect cells_of(const PlacedWidget& slots, const ItemView& items, const ItemPlacement& item) {
  return slots.cells(held(item.location)->slot, items.look_of(item).footprint.turned(item.rotated));
}

bool has_any(const Widget& root, const std::function<bool(const Widget&)>& test) {
  return test(root) || std::ranges::any_of(root.children, [&](const Widget& child) {
           return has_any(child, test);
         });
}

bool deals_in_items(const Widget& widget) {
  return widget.kind == WidgetKind::item || widget.kind == WidgetKind::slots ||
         !widget.drop_verb.empty();
}

// Whether a step would leave a box that has more in that direction.
bool leaves_early(const PlacedWidget& box, const PlacedWidget& target, glm::vec2 from,
                  glm::vec2 direction) {
  const std::span inner(&box + 1, box.descendants);
  const auto is_it = [&](const PlacedWidget& one) { return &one == &target; };
  const auto is_ahead = [&](const PlacedWidget& one) {
    return takes_clicks(*one.widget) &&
           (direction.y > 0 ? one.rect.low.y > from.y : one.rect.high.y < from.y);
  };
  return direction.y != 0 && std::ranges::none_of(inner, is_it) &&
         std::ranges::any_of(inner, is_ahead);
}

}  // namespace

WindowSet::WindowSet(const ViewContext& context, const std::map<std::string, Widget>& from_server,
                     glm::ivec2 screen, const LayoutContext& layout, bool wanted)
    : layout_(layout), screen_(screen) {
  const auto any_window = [&](const std::function<bool(const Widget&)>& test) {
    return std::ranges::any_of(from_server, [&](const auto& named) {
      return can_be_closed(named.second) && has_any(named.second, test);
    });
  };
  const EntityId storage = layout.items.open_storage_of(context.avatar);
  if (!wanted && storage == EntityId::none && !any_window(deals_in_items)) {
    centre(from_server);
    if (!windows_.empty()) return;
  }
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
  if (!any_window([&](const Widget& widget) {
        return widget.kind == WidgetKind::slots && widget.holder == storage;
      }))
    add_own(columns[2], "container", container_window(context, layout.items));
  for (const auto& [name, root] : from_server) {
    if (can_be_closed(root) || (wanted && has_any(root, takes_clicks)))
      add(columns[2], name, root, server_width);
  }
  columns[2].keeps_right = true;
  // A trade starts with choosing among one's own things.
  has_other_side_ = !columns[2].windows.empty() && std::ranges::none_of(from_server, takes_drops);
  std::erase_if(columns, [](const Column& column) { return column.windows.empty(); });
  arrange(columns);
}

// The player's own are at the left and the rest at the right, so that the character shows between.
void WindowSet::arrange(const std::vector<Column>& columns) {
  const float margin = hud_margin * layout_.scale;
  const float between = window_gap * layout_.scale;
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
      windows_.push_back(lay_out(name, *root, room, layout_.scroll_of(name), layout_));
      top = windows_.back().frame.high.y + between;
    }
    left += width + between;
  }
}

// Each keeps its top where it is, so that nothing jumps as its contents change.
void WindowSet::centre(const std::map<std::string, Widget>& from_server) {
  std::vector<std::pair<const std::string*, const Widget*>> shown;
  for (const auto& [name, root] : from_server) {
    if (can_be_closed(root)) shown.emplace_back(&name, &root);
  }
  if (shown.empty()) return;
  const float between = window_gap * layout_.scale;
  const std::size_t columns = std::min<std::size_t>(shown.size(), 3);
  const std::size_t rows = (shown.size() + columns - 1) / columns;
  const float top = rows > 1 ? between : screen_.y * centred_top;
  const glm::vec2 cell{
      (screen_.x - between) / static_cast<float>(columns),
      (screen_.y - footer_height * layout_.scale - top) / static_cast<float>(rows)};
  for (std::size_t first = 0; first < shown.size(); first += columns) {
    const std::size_t row = first / columns;
    const std::size_t count = std::min(columns, shown.size() - first);
    glm::vec2 corner{0, top + cell.y * static_cast<float>(row)};
    for (const auto& [name, root] : std::span(shown).subspan(first, count)) {
      const float width = std::min(
          std::max(snug_width(*root, most_centred_width, layout_), server_width * layout_.scale),
          cell.x - between);
      windows_.push_back(lay_out(*name, *root,
                                 {corner, corner + glm::vec2(width, cell.y - between)},
                                 layout_.scroll_of(*name), layout_));
      corner.x += width + between;
    }
    for (std::size_t at = first; at < first + count; ++at)
      move_by(windows_[at], {(screen_.x - corner.x + between) / 2, 0});
  }
  has_other_side_ = true;
}

const PlacedWidget* WindowSet::scroll_box_at(glm::vec2 pixel) const {
  const PlacedWidget* box = nullptr;
  for (const PlacedWindow& window : windows_) {
    for (const PlacedWidget& placed : window.widgets) {
      if (placed.most_scroll > 0 && placed.rect.contains(pixel) && placed.clip.contains(pixel))
        box = &placed;
    }
  }
  return box;
}

std::optional<WindowTarget> WindowSet::find(const std::string& window,
                                            const std::string& key) const {
  const auto found = std::ranges::find(windows_, window, &PlacedWindow::name);
  if (found == windows_.end() || key.empty()) return std::nullopt;
  for (const PlacedWidget& placed : found->widgets) {
    if (placed.widget->key == key) return WindowTarget{&*found, &placed, placed.rect};
  }
  return std::nullopt;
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
    return !target.placed->clip.contains(target.rect.centre());
  });
  if (targets.empty()) return next({}, {}, false);
  const auto in_slots =
      std::ranges::find(targets, WidgetKind::slots,
                        [](const WindowTarget& target) { return target.placed->widget->kind; });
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
    // What is in a box that takes clicks is part of it, unless it takes them itself.
    const bool is_part = target.placed != nullptr && takes_clicks(*target.placed->widget) &&
                         placed.widget->kind != WidgetKind::slots;
    const bool is_own_target = takes_clicks(*placed.widget)
                                   ? !placed.widget->scrolls
                                   : placed.widget->kind != WidgetKind::box && !is_part;
    if (is_own_target && placed.rect.contains(pixel) && placed.clip.contains(pixel))
      target = {&*window, &placed, placed.rect};
  }
  if (target.placed == nullptr) return target;

  const Widget& widget = *target.placed->widget;
  if (widget.kind == WidgetKind::item) target.item = layout_.items.find(widget.holder);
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
  const bool is_whole_target =
      carrying ? !widget.drop_verb.empty()
               : (takes_clicks(widget) && !widget.scrolls) || widget.kind == WidgetKind::item;
  if (is_whole_target && widget.takes_a_value()) {
    targets.push_back({&window, &placed, placed.part(0)});
    if (widget.kind != WidgetKind::field)
      targets.insert(targets.end(),
                     {{&window, &placed, placed.part(-1)}, {&window, &placed, placed.part(1)}});
  } else if (is_whole_target) {
    targets.push_back({&window, &placed, placed.rect});
  }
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
    // What is scrolled out of sight is reached from beside it.
    const Rect clip = target.placed->clip;
    if (!clip.contains(target.rect.centre()) && !(is_near && clip.contains(from))) continue;
    if (const PlacedWidget* box = scroll_box_at(from);
        box != nullptr && leaves_early(*box, *target.placed, from, direction))
      continue;
    const glm::vec2 way = target.rect.centre() - from;
    const glm::vec2 outside = glm::clamp(from, target.rect.low, target.rect.high) - from;
    const float ahead = glm::dot(way, direction);
    if (direction != glm::vec2() && (ahead < 1 || glm::dot(outside, direction) <= 0)) continue;
    // Straight ahead is worth more than near. The nearest edge counts, so that a wide widget does
    // not draw the cursor past a narrow one.
    const float cost = glm::length(outside) + glm::length(way) / 16 +
                       3 * glm::length(outside - direction * glm::dot(outside, direction));
    if (best && cost >= least) continue;
    best = target;
    least = cost;
  }
  return best;
}

}  // namespace patina
