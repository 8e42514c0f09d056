// How the inventory screen looks: its windows, what the cursor carries or explains, and its help.

#include "client/ui/inventory/scene.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/tooltip.hpp"
#include "client/view/windows/painting.hpp"

namespace patina {
namespace {

// Of an item on the cursor, before scaling.
constexpr float carried_cell = 30;
constexpr float most_carried_side = 150;

void draw_strip(std::string words, float above_bottom, float size, Color color, Frame& frame) {
  const float scale = hud_scale(frame.window);
  // Clear of the health panel.
  const float left = 184 * scale;
  const float room = static_cast<float>(frame.window.x) - left - hud_margin * scale;
  const float width = std::min(frame.text_width(words, size * scale) + 20 * scale, room);
  const glm::vec2 centre{left + width / 2,
                         static_cast<float>(frame.window.y) - above_bottom * scale};
  frame.windows.patches.push_back({.rect = Rect::around(centre, {width, 25 * scale}),
                                   .rounding = 6 * scale,
                                   .color = palette::panel,
                                   .opacity = 235});
  frame.windows.texts.push_back(
      {std::move(words), centre, size * scale, color, Text::Align::centre, width - 8 * scale});
}

}  // namespace

void InventoryScreen::draw(const RenderModels& models, Time now, Frame& frame) {
  text_width_ = frame.text_width;
  free_corner_.reset();
  const auto context = context_of(client_, now);
  shows_panels_ = context && !is_open() && !client_.windows().empty();
  if (!context || (!is_open() && !shows_panels_)) return;
  if (shows_panels_) hud_ = taken_by_hud(frame);
  const Scene scene(*this, *context, frame.window);
  if (is_open()) {
    find_cursor(scene);
    const Rect first = scene.windows.windows().front().frame;
    const float left = hud_margin * scene.layout.scale;
    const Rect beside{{left, 0}, {std::max(first.low.x - left, 14 * left), frame.window.y}};
    const bool is_short = first.high.y < static_cast<float>(frame.window.y) * 0.6F;
    free_corner_ = scene.windows.has_inventory()
                       ? Rect{{first.low.x, first.high.y}, {first.high.x, frame.window.y}}
                   : is_short ? Rect{{left, first.high.y}, {32 * left, frame.window.y}}
                              : beside;
  }
  if (const auto place = editor_.typing_in()) {
    if (const auto field = scene.windows.find(place->first, place->second))
      frame.typing_in = field->placed->control();
  }

  const bool is_dragging = scene.carried && !carried_->pressed_at;
  PaintContext painting{scene.context, scene.items,        models,
                        text_width_,   scene.layout.scale, cursor_};
  painting.value_of = std::bind_front(&ValueEditor::value_of, &editor_);
  if (shows_panels_ && device_ != Device::mouse) painting.cursor = {-1, -1};
  if (is_dragging) {
    painting.dragged = scene.carried->id;
    painting.dragged_count = std::min(carried_->count, scene.carried->quantity);
  }
  PaintContext behind = painting;
  if (!scene.actions.empty()) behind.cursor = {-1, -1};
  for (const PlacedWindow& window : scene.windows.windows()) {
    const bool is_menu = window.root == &scene.menu;
    paint(window, is_menu ? painting : behind,
          is_menu         ? frame.front
          : shows_panels_ ? frame.hud
                          : frame.windows);
  }
  if (shows_panels_) return;

  const auto target = scene.windows.at(cursor_);
  if (is_dragging) {
    draw_cursor_item(scene, models, frame);
  } else if (target && target->item) {
    draw_comparing_tooltip(scene.context, scene.items.entity_of(*target->item), target->rect,
                           frame);
  } else if (target && target->placed != nullptr) {
    if (const auto shown = item_of(*target->placed->widget, scene.context.catalog))
      draw_comparing_tooltip(scene.context, *shown, target->rect, frame);
  }
  // Otherwise the outline of what it is on shows it, and a ring would hide that thing.
  const Widget* under = target && target->placed != nullptr ? target->placed->widget : nullptr;
  const bool is_outlined =
      (target && target->item) ||
      (under != nullptr && (under->kind == Widget::Kind::button || under->takes_a_value()));
  if (device_ != Device::mouse && !is_outlined && !is_dragging) draw_pointer(cursor_, frame);
  draw_footer(scene.windows.has_inventory(), frame);
}

void InventoryScreen::draw_cursor_item(const Scene& scene, const RenderModels& models,
                                       Frame& frame) const {
  const float scale = scene.layout.scale;
  const Drop drop = plan_drop_here(scene);
  const auto target = scene.windows.at(cursor_);
  if (drop.rect) {
    const bool is_refused = drop.plan && drop.plan->outcome.empty();
    frame.windows.patches.push_back({.rect = drop.rect->clipped(target->window->viewport),
                                     .rounding = 4 * scale,
                                     .color = is_refused ? palette::alarm : palette::health,
                                     .opacity = 110});
  }

  const Footprint footprint =
      scene.items.look_of(*scene.carried).footprint.turned(carried_->rotated);
  const glm::vec2 cells{footprint.width, footprint.height};
  const glm::vec2 size =
      cells * std::min(carried_cell, most_carried_side / std::max(cells.x, cells.y)) * scale;
  paint_dragged(scene.items.entity_of(*scene.carried),
                std::min(carried_->count, scene.carried->quantity), Rect::around(cursor_, size),
                {scene.context, scene.items, models, text_width_, scale}, frame.front);
  if (!target && drop.plan) {
    frame.front.texts.push_back({"Drop", cursor_ + glm::vec2(0, size.y / 2 + 12 * scale),
                                 14 * scale, palette::text, Text::Align::centre, 200 * scale});
  }
}

void InventoryScreen::draw_footer(bool has_inventory, Frame& frame) const {
  if (!client_.refusal().empty())
    draw_strip(capitalised(std::string(client_.refusal())), 47, 15, palette::alarm, frame);
  if (asked_to_trade_at_)
    draw_strip("The trade opens when they answer.", 47, 15, palette::health, frame);
  const std::string rotate = caps_("R") + " rotates";
  std::string help =
      "Drag to move  ·  Click: quick move  ·  Right-click: menu  ·  Ctrl+drag: half  ·  Esc closes";
  if (device_ == Device::keys)
    help = "Arrows move  ·  Enter picks up or chooses  ·  Space: menu  ·  Esc closes";
  if (device_ == Device::pad)
    help = "A picks up or chooses  ·  X or RT: quick move  ·  Y: menu  ·  B closes";
  if (!has_inventory) {
    help = device_ == Device::pad    ? "The D-pad moves  ·  A chooses  ·  B closes"
           : device_ == Device::keys ? "Arrows move  ·  Enter chooses  ·  Esc closes"
                                     : "Click, or use the arrows  ·  Esc closes";
  }
  if (typing()) {
    help =
        device_ == Device::pad
            ? "Up, down: the letter  ·  Right adds one  ·  Left erases  ·  A accepts  ·  B cancels"
            : "Enter accepts  ·  Esc cancels";
  }
  if (carried_ && !carried_->pressed_at) {
    help = device_ == Device::mouse
               ? rotate + "  ·  The wheel sets how many  ·  Release outside to drop it"
           : device_ == Device::keys
               ? "Enter puts it down  ·  " + rotate + "  ·  Esc puts it back"
               : "A puts it down  ·  RB rotates  ·  LB halves  ·  B puts it back";
  }
  draw_strip(std::move(help), 19, 13, palette::faint_text, frame);
}

}  // namespace patina
