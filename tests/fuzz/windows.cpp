// The target `windows`: updates of windows, for a real client. Each window that it accepts keeps
// the limits, and would reach another client unchanged.
#include "proto/wire/windows.hpp"

#include "common/assert.hpp"
#include "common/text.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/line.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

enum class WindowStep : std::uint8_t { control = 1 };

// Gives the number of widgets.
std::size_t require_limits(const Widget& widget, int depth) {
  PATINA_ASSERT(depth < Widget::max_depth && widget.share >= 0 && widget.share <= 1);
  PATINA_ASSERT(is_utf8(widget.text) && printable_lines(widget.text) == widget.text);
  std::size_t count = 1;
  for (const Widget& child : widget.children) count += require_limits(child, depth + 1);
  return count;
}

// Sends the difference between `passed_on` and the window, as a server would.
void pass_on(const std::string& name, const Widget& root, EncodedWindows& passed_on) {
  const EncodedWindow window = encode_window(root);
  std::string bytes;
  for (const std::string& message : encode_window_update(name, passed_on[name], window))
    bytes += std::get<WindowPiece>(must(decode_server_control(message))).bytes;
  if (!bytes.empty()) must(apply_window_update(bytes, passed_on));
  PATINA_ASSERT(encode_window(must(decode_window(passed_on.at(name)))) == window);
}

std::string updates(const std::string& name, const std::vector<Widget>& versions) {
  std::string seed;
  EncodedWindow shown;
  for (const Widget& root : versions) {
    const EncodedWindow next = encode_window(root);
    for (const std::string& message : encode_window_update(name, std::exchange(shown, next), next))
      seed += step(WindowStep::control, message);
  }
  return seed;
}

}  // namespace

void windows(std::string_view input) {
  Line line;
  Client client(line, {.name = "ada"});
  EncodedWindows passed_on;
  for (const WireField& field : take_fields(input)) {
    line.inbox.push_back({Channel::control, field.bytes});
    client.update({});
    if (client.state() == Client::State::ended) return;
    PATINA_ASSERT(client.windows().size() <= max_windows);
    std::erase_if(passed_on,
                  [&](const auto& old) { return !client.windows().contains(old.first); });
    for (const auto& [name, root] : client.windows()) {
      PATINA_ASSERT(require_limits(root, 0) <= Widget::max_count);
      pass_on(name, root, passed_on);
    }
  }
}

Seeds windows_seeds() {
  Widget item{.kind = Widget::Kind::item, .key = "withdraw-7", .type = TypeId{3}};
  item.state.set(Key{201}, std::int64_t{12});
  const Widget plain{.text = "Trade", .children = {text_widget("Nothing yet.")}};
  const Widget full{
      .text = "Trade with Zo\xC3\xAB",
      .children = {text_widget("You give", Widget::Style::heading),
                   {.flow = Widget::Flow::grid, .drop_verb = "offer", .children = {item, item}},
                   {.kind = Widget::Kind::bar, .share = 0.25},
                   {.kind = Widget::Kind::slots, .holder = EntityId{5}, .compartment = 1},
                   button_widget("Accept", "accept-1", {}, false)}};
  Widget deep = item;
  for (int depth = 1; depth < Widget::max_depth; ++depth)
    deep = box_widget(Widget::Flow::row, {deep});
  // It takes more than one piece.
  const Widget wordy = box_widget(
      Widget::Flow::column, std::vector(4, text_widget(std::string(Widget::max_text_bytes, 'a'))));

  std::string closed = updates("trade", {plain, full, plain}) + updates("crafting", {deep});
  closed +=
      step(WindowStep::control, encode_window_update("trade", encode_window(plain), {}).front());
  return {closed, updates("crafting", {wordy, full})};
}

}  // namespace patina::fuzz
