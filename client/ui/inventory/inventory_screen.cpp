#include "client/ui/inventory/inventory_screen.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/inventory/scene.hpp"

namespace patina {
namespace {

using Kind = Gesture::Kind;

// If the server has not closed its windows by then, they are shown again.
constexpr Time closing_patience = std::chrono::milliseconds{1500};
constexpr Time notice_duration = std::chrono::seconds{6};
// A mouse that moves less than this between a press and its release has clicked.
constexpr float drag_pixels = 10;

glm::vec2 direction_of(Meaning meaning) {
  if (meaning == Meaning::left || meaning == Meaning::right)
    return {meaning == Meaning::left ? -1 : 1, 0};
  if (meaning == Meaning::up || meaning == Meaning::down)
    return {0, meaning == Meaning::up ? -1 : 1};
  return {};
}

}  // namespace

bool InventoryScreen::has_server_state() const {
  const Mirrored* own = client_.mirror().find(client_.avatar());
  return own != nullptr && !client_.is_spectator() &&
         (std::ranges::any_of(client_.windows(),
                              [](const auto& named) { return can_be_closed(named.second); }) ||
          own->state.find(client_.catalog().key(Role::open_container)) != nullptr);
}

void InventoryScreen::update(Time now) {
  const std::vector<Reply> replies = client_.take_replies();
  prediction_.follow(client_.mirror(), client_.catalog(), replies, now);
  editor_.follow(replies, now);
  // The client's own windows keep their place.
  std::erase_if(scrolls_, [&](const auto& entry) {
    const std::string window = entry.first.substr(0, entry.first.find('\n'));
    return !window.empty() && !client_.windows().contains(window);
  });
  // A window that was opened anew while another was closing is not hidden with it.
  if (closed_at_ && std::ranges::any_of(client_.windows(), [&](const auto& named) {
        return can_be_closed(named.second) && !closing_.contains(named.first);
      })) {
    closed_at_.reset();
  }
  if (closed_at_ && (!has_server_state() || now - *closed_at_ > closing_patience))
    closed_at_.reset();
  const Mirrored* own = client_.mirror().find(client_.avatar());
  if (own == nullptr || own->state.get<bool>(client_.catalog().key(Role::inert)))
    is_wanted_ = false;
  // A window that comes or goes moves the others from under the cursor.
  const auto server_windows = static_cast<std::size_t>(std::ranges::count_if(
      client_.windows(), [](const auto& named) { return can_be_closed(named.second); }));
  const bool have_moved = std::exchange(server_windows_, server_windows) != server_windows;
  if (have_moved) is_cursor_lost_ = true;
  if (asked_to_trade_at_ &&
      (have_moved || !client_.refusal().empty() || now - *asked_to_trade_at_ > notice_duration))
    asked_to_trade_at_.reset();
  if (is_open()) return;
  carried_.reset();
  menu_.reset();
  focus_.reset();
  is_cursor_lost_ = true;
}

void InventoryScreen::close(Time now) {
  editor_.finish();
  scroll_drag_.reset();
  is_wanted_ = false;
  if (!has_server_state()) return;
  closed_at_ = now;
  closing_.clear();
  const Bundle& own = client_.mirror().find(client_.avatar())->state;
  if (own.find(client_.catalog().key(Role::open_container)) != nullptr) send({{"close"}});
  for (const auto& [name, root] : client_.windows()) {
    if (can_be_closed(root)) send({{"dismiss", {*closing_.insert(name).first}}});
  }
}

// One that cannot be sent was made while reconnecting, which the screen already says.
void InventoryScreen::send(PlannedRequest plan) {
  if (const auto number = client_.request(std::move(plan.request)))
    prediction_.expect(*number, std::move(plan.outcome));
}

bool InventoryScreen::take(const Gesture& gesture, glm::ivec2 screen, Time now) {
  const bool is_press = gesture.kind == Kind::press;
  if (gesture.kind == Kind::point || gesture.name.starts_with("Mouse ")) {
    cursor_ = gesture.at;
    device_ = Device::mouse;
  } else if (is_press && (gesture.name.empty() || is_on_pad(gesture.name))) {
    device_ = Device::pad;
  }
  if (gesture.name.ends_with(" Ctrl")) holds_control_ = gesture.kind != Kind::release;
  if (gesture.kind == Kind::blur) {
    holds_control_ = false;
    carried_.reset();
    scroll_drag_.reset();
  }

  const auto context = context_of(client_, now);
  if (!context || client_.is_spectator()) return false;
  if (editor_.take(gesture)) return true;
  if (is_press && keys_.action_of(gesture.name) == Action::inventory) {
    is_open() ? close(now) : void(is_wanted_ = true);
    return true;
  }
  if (!is_open() && !shows_panels_) return false;

  if (gesture.kind == Kind::point) {
    if (carried_ && carried_->pressed_at &&
        glm::distance(*carried_->pressed_at, cursor_) > drag_pixels)
      carried_->pressed_at.reset();
    if (scroll_drag_) follow_scroll_drag(Scene(*this, *context, screen));
  } else if (gesture.kind == Kind::release && gesture.meaning == Meaning::click) {
    scroll_drag_.reset();
    if (carried_) put_down(Scene(*this, *context, screen));
  } else if (is_press || gesture.kind == Kind::repeat) {
    const Scene scene(*this, *context, screen);
    return is_open() ? press(gesture, scene, now) : press_on_panel(gesture, scene, now);
  }
  return false;
}

// Any other press is for the game.
bool InventoryScreen::press_on_panel(const Gesture& gesture, const Scene& scene, Time now) {
  const auto target = device_ == Device::mouse ? scene.windows.at(cursor_) : std::nullopt;
  if (!target) return false;
  if (gesture.name.starts_with("Wheel "))
    return scroll_here(direction_of(gesture.meaning).y, scene);
  if (gesture.meaning != Meaning::click) return false;
  if (use_frame(*target->window, scene, now)) return true;
  if (target->placed == nullptr || !takes_clicks(*target->placed->widget)) return false;
  choose(scene, now);
  return true;
}

InventoryScreen::Command InventoryScreen::command_of(const Gesture& gesture) const {
  const std::string& name = gesture.name;
  // Enter opens the chat, unless the arrow keys are in use.
  if (gesture.meaning == Meaning::click ||
      (gesture.meaning == Meaning::accept && device_ != Device::mouse))
    return Command::choose;
  if (gesture.meaning == Meaning::back) return Command::back;
  if (name == "Mouse Right" || name == "Pad Y") return Command::menu;
  if (name == "Pad X" || name == "Pad RT") return Command::quick_move;
  if (name == "Pad RB" || (name == "R" && carried_)) return Command::rotate;
  if (name == "Pad LB") return Command::halve;
  if (device_ == Device::keys && name == "Space") return Command::menu;
  return Command::none;
}

bool InventoryScreen::press(const Gesture& gesture, const Scene& scene, Time now) {
  if (carried_ && !scene.carried) carried_.reset();
  if (scene.actions.empty()) menu_.reset();
  const glm::vec2 direction = direction_of(gesture.meaning);
  if (gesture.name.starts_with("Wheel ")) {
    turn_wheel(static_cast<int>(direction.y), scene);
  } else if (direction != glm::vec2() &&
             (gesture.name != "Tab" || !scene.windows.has_inventory())) {
    const bool had_cursor = device_ != Device::mouse || scene.windows.at(cursor_).has_value();
    if (!gesture.name.empty() && !is_on_pad(gesture.name)) device_ = Device::keys;
    if (had_cursor) find_cursor(scene);
    is_cursor_lost_ = !had_cursor;
    had_cursor ? step(direction, scene) : find_cursor(scene);
  } else if (const Command command = command_of(gesture); command != Command::none) {
    // A key that is held on a number's button goes on stepping.
    if (gesture.kind == Kind::press || (command == Command::choose && focus_ && focus_->part != 0))
      run(command, scene, now);
  } else {
    return gesture.name.starts_with("Mouse ") ||
           (is_on_pad(gesture.name) && !gesture.is_for_menu());
  }
  return true;
}

void InventoryScreen::run(Command command, const Scene& scene, Time now) {
  find_cursor(scene);
  is_cursor_lost_ = false;
  const auto target = scene.windows.at(cursor_);
  note_focus(device_ != Device::mouse ? target : std::nullopt, cursor_);
  const bool is_on_item = target && target->item && target->item->id != EntityId::none && !carried_;
  if (command == Command::choose) return carried_ ? put_down(scene) : choose(scene, now);
  if (command == Command::rotate && carried_) carried_->rotated = !carried_->rotated;
  if (command == Command::halve && carried_)
    carried_->count = carried_->count > 1 ? carried_->count / 2 : scene.carried->quantity;
  if (command == Command::quick_move && is_on_item) {
    if (auto action =
            quick_move(scene.context, scene.items, *target->item, scene.windows.drop_verb()))
      send(std::move(action->plan));
  }
  if (command == Command::menu && is_on_item) {
    menu_ = {target->item->id, cursor_};
    is_cursor_lost_ = true;
  } else if (command == Command::menu || command == Command::back) {
    if (!carried_ && !menu_ && command == Command::back) close(now);
    if (menu_ && device_ != Device::mouse) cursor_ = menu_->at;
    carried_.reset();
    menu_.reset();
  }
}

void InventoryScreen::choose(const Scene& scene, Time now) {
  const auto target = scene.windows.at(cursor_);
  const Widget* widget = target && target->placed != nullptr ? target->placed->widget : nullptr;
  if (menu_) {
    if (widget != nullptr)
      send(scene.actions[static_cast<std::size_t>(widget - scene.menu.children.data())].plan);
    if (device_ != Device::mouse) cursor_ = menu_->at;
    return menu_.reset();
  }
  if (!target || use_frame(*target->window, scene, now) || widget == nullptr) return;

  if (const auto& item = target->item) {
    if (item->id == EntityId::none) return;
    carried_ = {item->id, holds_control_ ? (item->quantity + 1) / 2 : item->quantity,
                item->rotated};
    if (device_ == Device::mouse) carried_->pressed_at = cursor_;
  } else if (widget->takes_a_value()) {
    editor_.press(target->window->name, *widget, target->placed->part_at(cursor_));
  } else if (widget->enabled && widget->request) {
    if (widget->request->verb == "trade") asked_to_trade_at_ = now;
    send({*widget->request});
  } else if (widget->enabled && !widget->key.empty()) {
    send({{"click", {target->window->name, widget->key}}});
  }
}

// Its close button and its scroll bars.
bool InventoryScreen::use_frame(const PlacedWindow& window, const Scene& scene, Time now) {
  for (const int axis : {0, 1}) {
    if (window.most_scroll()[axis] <= 0 || !window.scroll_track(axis).grown(2).contains(cursor_))
      continue;
    scroll_drag_ = {window.name, axis};
    follow_scroll_drag(scene);
    return true;
  }
  if (const PlacedWidget* box = scene.windows.scroll_box_at(cursor_);
      box != nullptr && device_ == Device::mouse &&
      box->scroll_track(scene.layout.scale).grown(2).contains(cursor_)) {
    scroll_drag_ = {window.name, 1, box->scroll_name};
    follow_scroll_drag(scene);
    return true;
  }
  if (window.close_button.size().x <= 0 || !window.close_button.contains(cursor_)) return false;
  scene.windows.is_from_server(window) ? send({{"dismiss", {window.name}}}) : close(now);
  return true;
}

InventoryScreen::Drop InventoryScreen::plan_drop_here(const Scene& scene) const {
  const ItemPlacement& item = *scene.carried;
  const int count = std::min(carried_->count, item.quantity);
  const auto target = scene.windows.at(cursor_);
  if (!target) return held(item.location) != nullptr ? Drop{plan_drop(item, count)} : Drop{};
  if (const Widget* box = scene.windows.drop_box_at(cursor_))
    return {PlannedRequest{{box->drop_verb, {item.id}}}};
  if (target->placed == nullptr || target->placed->compartment == nullptr) return {};
  if (target->item && target->item->id != item.id)
    return {plan_onto(scene.items, item, count, *target->item), target->rect};

  const Footprint size = scene.items.look_of(item).footprint.turned(carried_->rotated);
  const Held place{target->placed->widget->holder, target->placed->slot_at(cursor_, size)};
  const Rect cells = target->placed->cells(place.slot, size);
  const Held* present = held(item.location);
  const bool turns = carried_->rotated != item.rotated && target->placed->compartment->columns > 0;
  if (present != nullptr && *present == place && !turns) return {std::nullopt, cells};
  return {plan_place(scene.items, item, count, {place, carried_->rotated}), cells};
}

void InventoryScreen::put_down(const Scene& scene) {
  if (scene.carried && carried_->pressed_at) {
    if (auto action =
            quick_move(scene.context, scene.items, *scene.carried, scene.windows.drop_verb()))
      send(std::move(action->plan));
  } else if (scene.carried) {
    if (auto plan = plan_drop_here(scene).plan) send(std::move(*plan));
  }
  carried_.reset();
}

}  // namespace patina
