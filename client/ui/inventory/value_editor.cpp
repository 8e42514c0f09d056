#include "client/ui/inventory/value_editor.hpp"

#include <algorithm>
#include <cmath>

#include "client/ui/bindings.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

using Kind = Gesture::Kind;

// The window's update follows the answer. If it has another value by then, a script has set that.
constexpr Time update_patience = std::chrono::milliseconds{500};
constexpr std::size_t max_number_bytes = 16;
// What a controller can spell.
constexpr std::string_view pad_letters =
    "abcdefghijklmnopqrstuvwxyz 0123456789-.ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The nearest that the widget takes, so many steps on.
std::string stepped(Widget widget, std::string value, int steps) {
  if (widget.kind == Widget::Kind::choice) {
    const auto count = std::ssize(widget.options);
    const auto now = std::ranges::find(widget.options, value) - widget.options.begin();
    return count == 0 ? value
                      : widget.options[static_cast<std::size_t>((now + steps + count) % count)];
  }
  std::ranges::replace(value, ',', '.');
  widget.value = trimmed(value);
  const double most = std::floor((widget.max - widget.min) / widget.step + 1e-6);
  const double wanted = std::round((number_of(widget) - widget.min) / widget.step) + steps;
  return number_text(
      std::min(widget.min + std::clamp(wanted, 0.0, most) * widget.step, widget.max));
}

}  // namespace

const Widget* ValueEditor::find(const Place& place) const {
  const auto window = client_.windows().find(place.first);
  const Widget* widget =
      window != client_.windows().end() ? find_widget(window->second, place.second) : nullptr;
  return widget != nullptr && widget->enabled && widget->takes_a_value() ? widget : nullptr;
}

void ValueEditor::follow(std::span<const Reply> replies, Time now) {
  if (draft_ && find(draft_->place) == nullptr) draft_.reset();
  for (const Reply& reply : replies) {
    const auto sent = std::ranges::find(sent_, reply.number,
                                        [](const auto& entry) { return entry.second.number; });
    if (sent != sent_.end())
      reply.outcome ? void(sent->second.answered_at = now) : void(sent_.erase(sent));
  }
  std::erase_if(sent_, [&](const auto& entry) {
    const Widget* widget = find(entry.first);
    const auto& [value, number, answered_at] = entry.second;
    return widget == nullptr ||
           (answered_at && (widget->value == value || now - *answered_at > update_patience));
  });
}

ShownValue ValueEditor::value_of(const std::string& window, const Widget& widget) const {
  const Place place{window, widget.key};
  if (draft_ && draft_->place == place) return {draft_->text, true, draft_->composition};
  const auto sent = sent_.find(place);
  return {sent != sent_.end() ? sent->second.value : widget.value};
}

void ValueEditor::send(const Place& place, const Widget& widget, const std::string& value) {
  if (value == value_of(place.first, widget).value && widget.kind != Widget::Kind::field) return;
  if (const auto number = client_.request({"click", {place.first, place.second, value}}))
    sent_[place] = {value, *number};
}

void ValueEditor::press(const std::string& window, const Widget& widget, int part) {
  finish();
  if (!widget.enabled) return;
  const std::string value = value_of(window, widget).value;
  if (widget.kind == Widget::Kind::choice || part != 0)
    return send({window, widget.key}, widget, stepped(widget, value, part != 0 ? part : 1));
  draft_ = {{window, widget.key}, widget.kind == Widget::Kind::field ? value : ""};
}

void ValueEditor::finish() {
  const std::optional<Draft> draft = std::exchange(draft_, std::nullopt);
  const Widget* widget = draft ? find(draft->place) : nullptr;
  if (widget == nullptr) return;
  if (widget->kind == Widget::Kind::field) {
    send(draft->place, *widget,
         std::string(truncated(draft->text, static_cast<std::size_t>(std::max(widget->max, 0.0)))));
  } else if (!trimmed(draft->text).empty()) {
    send(draft->place, *widget, stepped(*widget, draft->text, 0));
  }
}

// Up and down change the last letter, right adds one and left takes it away.
void ValueEditor::spell(Meaning direction, std::size_t max_bytes) {
  std::string& text = draft_->text;
  if (direction == Meaning::left) return erase_last_character(text);
  const std::size_t last = text.empty() ? std::string_view::npos : pad_letters.find(text.back());
  if (direction == Meaning::right || last == std::string_view::npos) {
    if (text.size() < max_bytes)
      text += find(draft_->place)->kind == Widget::Kind::number ? '0' : 'a';
    return;
  }
  text.back() = pad_letters[(last + (direction == Meaning::down ? 1 : pad_letters.size() - 1)) %
                            pad_letters.size()];
}

bool ValueEditor::take(const Gesture& gesture) {
  const Widget* widget = draft_ ? find(draft_->place) : nullptr;
  if (widget == nullptr) return false;
  const std::size_t max_bytes =
      widget->kind == Widget::Kind::field
          ? static_cast<std::size_t>(std::clamp<double>(widget->max, 0, Widget::max_value_bytes))
          : max_number_bytes;
  std::string& text = draft_->text;
  if (gesture.kind == Kind::text || gesture.kind == Kind::compose) {
    const std::string typed = printable(gesture.name);
    draft_->composition =
        gesture.kind == Kind::compose ? truncated(typed, Widget::max_value_bytes) : "";
    if (gesture.kind == Kind::text && text.size() < max_bytes)
      text += truncated(typed, max_bytes - text.size());
    return true;
  }
  if ((gesture.kind != Kind::press && gesture.kind != Kind::repeat) ||
      gesture.name.starts_with("Wheel "))
    return false;
  const Meaning meaning = gesture.meaning;
  const bool is_direction = meaning >= Meaning::up && meaning <= Meaning::right;
  if (is_direction && (gesture.name.empty() || is_on_pad(gesture.name))) {
    spell(meaning, max_bytes);
  } else if (gesture.name.starts_with("Mouse ") || meaning == Meaning::up ||
             meaning == Meaning::down) {
    finish();
    return false;
  } else if (meaning == Meaning::erase) {
    erase_last_character(text);
  } else if (meaning == Meaning::clear) {
    text.clear();
  } else if (gesture.kind == Kind::press && draft_->composition.empty()) {
    if (meaning == Meaning::accept) finish();
    if (meaning == Meaning::back) draft_.reset();
  }
  return true;
}

}  // namespace patina
