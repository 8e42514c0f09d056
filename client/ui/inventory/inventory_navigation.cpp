// How the inventory screen's cursor moves without a mouse, and how its windows scroll.

#include <algorithm>

#include "client/ui/inventory/scene.hpp"

namespace patina {
namespace {

constexpr float wheel_pixels = 60;
constexpr float stick_screens_a_second = 0.9F;

}  // namespace

// A container's items may arrive after it has opened, so this goes on until the player acts.
void InventoryScreen::find_cursor(const Scene& scene) {
  if (device_ == Device::mouse) return focus_.reset();
  if (focus_ && !menu_ && !carried_) {
    const auto target = scene.windows.find(focus_->place.first, focus_->place.second);
    if (target) {
      const Rect rect = target->placed->widget->takes_a_value() ? target->placed->part(focus_->part)
                                                                : target->rect;
      cursor_ = glm::clamp(rect.centre(), target->placed->clip.low,
                           glm::max(target->placed->clip.low, target->placed->clip.high));
      return;
    }
    focus_.reset();
    is_cursor_lost_ = true;
  }
  if (!is_cursor_lost_) return;
  if (const auto first = scene.windows.first()) cursor_ = first->rect.centre();
}

// Only a widget with a key can be found again.
void InventoryScreen::note_focus(const std::optional<WindowTarget>& target, glm::vec2 pixel) {
  focus_.reset();
  if (!target || target->placed == nullptr || target->placed->widget->key.empty() ||
      target->placed->compartment != nullptr)
    return;
  const Widget& widget = *target->placed->widget;
  focus_ = {{target->window->name, widget.key},
            widget.takes_a_value() ? target->placed->part_at(pixel) : 0};
}

// With nothing further to go to, it scrolls, so that all of a long text can be read.
void InventoryScreen::step(glm::vec2 direction, const Scene& scene) {
  const auto target = scene.windows.next(cursor_, direction, carried_.has_value());
  if (!target) {
    if (!scene.windows.at(cursor_)) cursor_ = scene.windows.windows().back().viewport.centre();
    if (scroll_here(direction.y, scene)) focus_.reset();
    return;
  }
  Rect rect = target->rect;
  const auto reveal = [&](Rect within) {
    const glm::vec2 shift = glm::min(glm::max(rect.high - within.high, 0.F), rect.low - within.low);
    rect = rect.moved(-shift);
    return shift;
  };
  for (const PlacedWidget* box = target->placed; box != target->window->widgets.data();) {
    --box;
    if (box->most_scroll > 0 && target->placed <= box + box->descendants)
      scrolls_[box->scroll_name] = {0, box->scroll + reveal(box->rect).y};
  }
  const Rect viewport = target->window->viewport;
  scrolls_[target->window->name] = target->window->scroll + reveal(viewport);
  cursor_ = glm::clamp(rect.centre(), viewport.low, viewport.high);
  note_focus(target, target->rect.centre());
}

// Gives whether there was anything to scroll.
bool InventoryScreen::scroll_here(float steps, const Scene& scene) {
  const float pixels = steps * wheel_pixels * scene.layout.scale;
  const auto target = scene.windows.at(cursor_);
  if (!target) return false;
  const PlacedWindow& window = *target->window;
  const PlacedWidget* box = scene.windows.scroll_box_at(cursor_);
  if (box == nullptr && window.most_scroll().y <= 0) {
    const auto first = std::ranges::find_if(
        window.widgets, [](const PlacedWidget& one) { return one.most_scroll > 0; });
    if (first != window.widgets.end()) box = &*first;
  }
  if (box != nullptr) {
    scrolls_[box->scroll_name] = {0, box->scroll + pixels};
    return true;
  }
  const int axis = holds_control_ || window.most_scroll().y <= 0 ? 0 : 1;
  (scrolls_[window.name] = window.scroll)[axis] += pixels;
  return window.most_scroll()[axis] > 0;
}

void InventoryScreen::turn_wheel(int steps, const Scene& scene) {
  if (carried_ && scene.carried->quantity > 1) {
    carried_->count = std::clamp(carried_->count - steps, 1, scene.carried->quantity);
  } else {
    scroll_here(static_cast<float>(steps), scene);
  }
}

void InventoryScreen::follow_scroll_drag(const Scene& scene) {
  const auto& [name, axis, box_name] = *scroll_drag_;
  const auto window = std::ranges::find(scene.windows.windows(), name, &PlacedWindow::name);
  if (window == scene.windows.windows().end()) return;
  if (!box_name.empty()) {
    const auto box = std::ranges::find(window->widgets, box_name, &PlacedWidget::scroll_name);
    if (box == window->widgets.end()) return;
    const float height = std::max(box->rect.size().y, 1.F);
    scrolls_[box_name] = {
        0, (cursor_.y - box->rect.low.y) / height * (height + box->most_scroll) - height / 2};
    return;
  }
  const Rect track = window->scroll_track(axis);
  glm::vec2& scroll = scrolls_[name] = window->scroll;
  scroll[axis] = (cursor_[axis] - track.low[axis]) / std::max(track.size()[axis], 1.F) *
                     window->content[axis] -
                 window->viewport.size()[axis] / 2;
}

void InventoryScreen::lean(Vec2 stick, glm::ivec2 screen, Time elapsed) {
  if (stick == Vec2{}) return;
  device_ = Device::pad;
  is_cursor_lost_ = false;
  focus_.reset();
  const glm::vec2 size = screen;
  const glm::vec2 push = glm::vec2(stick.x, -stick.y) * static_cast<float>(to_seconds(elapsed));
  cursor_ = glm::clamp(cursor_ + push * size.y * stick_screens_a_second, glm::vec2(0), size);
}

}  // namespace patina
