#include "proto/widget.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "common/text.hpp"

namespace patina {
namespace {

// Of a step.
constexpr double rounding_slack = 1e-6;

std::optional<double> parse_number(std::string_view text) {
  double number = 0;
  // The browser's library has no from_chars for these.
  std::istringstream stream{std::string(text)};
  const bool is_valid = stream >> std::noskipws >> number && stream.eof();
  return is_valid && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Result<std::string> check_number(const Widget& widget, std::string_view value) {
  const auto number = parse_number(value);
  if (!number || *number < widget.min || *number > widget.max)
    return fail("give a number from {} to {}", number_text(widget.min), number_text(widget.max));
  const double steps = (*number - widget.min) / widget.step;
  if (std::abs(steps - std::round(steps)) > rounding_slack)
    return fail("it goes in steps of {}", number_text(widget.step));
  return number_text(std::min(widget.min + std::round(steps) * widget.step, widget.max));
}

}  // namespace

const Widget* find_widget(const Widget& root, std::string_view key) {
  if (root.key == key) return key.empty() ? nullptr : &root;
  for (const Widget& child : root.children) {
    if (const Widget* found = find_widget(child, key)) return found;
  }
  return nullptr;
}

Widget* find_widget(Widget& root, std::string_view key) {
  return const_cast<Widget*>(find_widget(std::as_const(root), key));
}

Result<std::string> check_value(const Widget& widget, std::string_view value) {
  if (widget.kind == Widget::Kind::number) return check_number(widget, value);
  if (widget.kind == Widget::Kind::choice && std::ranges::count(widget.options, value) == 0)
    return fail("that is not one of the choices");
  if (widget.kind == Widget::Kind::field &&
      (static_cast<double>(value.size()) > widget.max || printable(value) != value)) {
    return fail("give one line of up to {} bytes", number_text(widget.max));
  }
  if (!widget.takes_a_value()) return fail("that takes no value");
  return std::string(value);
}

std::string number_text(double number) { return fmt::format("{:.13g}", number + 0.0); }

double number_of(const Widget& widget) { return parse_number(widget.value).value_or(0); }

}  // namespace patina
