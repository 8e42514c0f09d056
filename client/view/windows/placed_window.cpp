#include "client/view/windows/placed_window.hpp"

#include <algorithm>

namespace patina {

Rect PlacedWidget::scroll_track(float scale) const {
  return {{rect.high.x - (scroll_bar_width - 4) * scale, rect.low.y}, rect.high};
}

Rect PlacedWidget::scroll_thumb(float scale) const {
  Rect thumb = scroll_track(scale);
  const float per_pixel = rect.size().y / (rect.size().y + most_scroll);
  thumb.low.y += scroll * per_pixel;
  thumb.high.y = thumb.low.y + rect.size().y * per_pixel;
  return thumb;
}

Rect PlacedWidget::part(int side) const {
  Rect whole = control();
  if (widget->kind == Widget::Kind::field) return whole;
  const float button = std::min(whole.size().y, whole.size().x / 3);
  if (side < 0) return {whole.low, {whole.low.x + button, whole.high.y}};
  if (side > 0) return {{whole.high.x - button, whole.low.y}, whole.high};
  return {whole.low + glm::vec2(button, 0), whole.high - glm::vec2(button, 0)};
}

int PlacedWidget::part_at(glm::vec2 pixel) const {
  if (widget->kind == Widget::Kind::field) return 0;
  return part(-1).contains(pixel) ? -1 : static_cast<int>(part(1).contains(pixel));
}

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

void move_by(PlacedWindow& window, glm::vec2 pixels) {
  pixels = glm::round(pixels);
  for (Rect* rect : {&window.frame, &window.viewport}) *rect = rect->moved(pixels);
  if (window.close_button.size().x > 0) window.close_button = window.close_button.moved(pixels);
  for (PlacedWidget& placed : window.widgets) {
    placed.rect = placed.rect.moved(pixels);
    placed.clip = placed.clip.moved(pixels);
  }
}

}  // namespace patina
