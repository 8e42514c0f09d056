#include "client/view/controls.hpp"

#include <algorithm>
#include <utility>

namespace patina {
namespace {

// For this long after a choice the server's word may be older than it.
constexpr Time choice_in_flight = std::chrono::milliseconds{500};

constexpr std::array<std::pair<Control, Button>, 4> buttons{{
    {Control::use, Button::use},
    {Control::reload, Button::reload},
    {Control::drop, Button::drop},
    {Control::interact, Button::interact},
}};

// On each axis `first`, unless that is 0.
Vec2 preferring(Vec2 first, Vec2 second) {
  return {first.x != 0 ? first.x : second.x, first.y != 0 ? first.y : second.y};
}

}  // namespace

void Controls::press(Control control) {
  ++keys_down_[raw(control)];
  if (control == Control::left) new_taps_.x = -1;
  if (control == Control::right) new_taps_.x = 1;
  if (control == Control::down) new_taps_.y = -1;
  if (control == Control::up) new_taps_.y = 1;
  for (const auto& [its_control, button] : buttons) {
    if (its_control == control) pressed_.add(button);
  }
}

void Controls::release(Control control) {
  if (holds(control)) --keys_down_[raw(control)];
}

void Controls::forget_taps() {
  pressed_ = {};
  new_taps_ = {};
  offered_taps_ = {};
}

void Controls::select(int slot, const Selection& selection, Time now) {
  if (slot < 0 || slot >= std::min<int>(selection.slots, Input::max_slots)) return;
  select_ = static_cast<Slot>(slot);
  last_choice_ = {*select_, now};
}

void Controls::scroll(int steps, const Selection& selection, Time now) {
  const int slots = selection.slots;
  if (slots == 0 || steps == 0) return;
  const bool in_flight = last_choice_ && now - last_choice_->at < choice_in_flight;
  const int from = in_flight ? last_choice_->slot : selection.selected;
  select((from + steps % slots + slots) % slots, selection, now);
}

Input Controls::take(std::uint64_t inputs_made) {
  if (std::exchange(inputs_made_, inputs_made) != inputs_made) offered_taps_ = {};
  offered_taps_ = preferring(std::exchange(new_taps_, {}), offered_taps_);
  const Vec2 held_move{axis(Control::left, Control::right), axis(Control::down, Control::up)};

  Vec2 move = preferring(offered_taps_, held_move);
  if (move == Vec2{}) move = lean_;
  if (walks_as_aimed_) move = rotated(move, aim_.turned(-90).direction());

  Input input{.move = move,
              .aim = aim_,
              .pressed = std::exchange(pressed_, {}),
              .select = std::exchange(select_, {})};
  for (const auto& [control, button] : buttons) {
    if (holds(control)) input.held.add(button);
  }
  return input;
}

double Controls::axis(Control less, Control more) const {
  return (holds(more) ? 1 : 0) - (holds(less) ? 1 : 0);
}

}  // namespace patina
