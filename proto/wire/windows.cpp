#include "proto/wire/windows.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/wire/control.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

std::string shown(std::string_view text) {
  return printable(truncated(text, Widget::max_text_bytes));
}

void encode_from(const Widget& widget, int depth, EncodedWindow& window) {
  if (depth >= Widget::max_depth || window.size() == Widget::max_count) return;
  pb::Widget message;
  message.set_depth(static_cast<std::uint32_t>(depth));
  message.set_kind(static_cast<pb::Widget::Kind>(widget.kind));
  message.set_text(shown(widget.text));
  message.set_style(static_cast<pb::Widget::Style>(widget.style));
  message.set_key(widget.key);
  message.set_disabled(!widget.enabled);
  message.set_flow(static_cast<pb::Widget::Flow>(widget.flow));
  message.set_drop_verb(widget.drop_verb);
  message.set_share(static_cast<float>(widget.share));
  message.set_type(raw(widget.type));
  if (!widget.state.empty()) pack(widget.state, *message.mutable_state());
  message.set_holder(raw(widget.holder));
  message.set_compartment(static_cast<std::uint32_t>(widget.compartment));
  window.push_back(message.SerializeAsString());
  for (const Widget& child : widget.children) encode_from(child, depth + 1, window);
}

Result<Widget> unpack_widget(const pb::Widget& message) {
  if (!pb::Widget::Kind_IsValid(message.kind()) || !pb::Widget::Style_IsValid(message.style()) ||
      !pb::Widget::Flow_IsValid(message.flow()) || !std::isfinite(message.share())) {
    return fail("a widget is of an unknown kind");
  }
  Widget widget{.kind = static_cast<Widget::Kind>(message.kind()),
                .text = shown(message.text()),
                .style = static_cast<Widget::Style>(message.style()),
                .key = message.key(),
                .enabled = !message.disabled(),
                .flow = static_cast<Widget::Flow>(message.flow()),
                .drop_verb = message.drop_verb(),
                .share = std::clamp<double>(message.share(), 0, 1),
                .type = TypeId{message.type()},
                .holder = EntityId{message.holder()},
                .compartment = message.compartment()};
  PATINA_TRY(unpack(message.state(), widget.state));
  return widget;
}

}  // namespace

EncodedWindow encode_window(const Widget& root) {
  EncodedWindow window;
  encode_from(root, 0, window);
  return window;
}

Result<Widget> decode_window(const EncodedWindow& window) {
  Widget root;
  std::vector<Widget*> parents;
  pb::Widget message;
  for (const std::string& bytes : window) {
    PATINA_TRY(parse(bytes, message));
    auto widget = unpack_widget(message);
    PATINA_TRY(widget);
    const std::size_t depth = message.depth();
    if (depth > parents.size() || depth >= std::size_t{Widget::max_depth} ||
        (depth == 0) != parents.empty()) {
      return fail("a window's widgets are no tree");
    }
    parents.resize(depth);
    Widget& place = depth == 0 ? root : parents.back()->children.emplace_back();
    place = std::move(*widget);
    parents.push_back(&place);
  }
  return root;
}

std::vector<std::string> encode_window_update(const std::string& name, const EncodedWindow& before,
                                              const EncodedWindow& after) {
  if (before == after) return {};
  pb::WindowUpdate update;
  update.set_name(name);
  update.set_count(static_cast<std::uint32_t>(after.size()));
  for (std::uint32_t at = 0; at < after.size(); ++at) {
    if (at < before.size() && before[at] == after[at]) continue;
    update.add_places(at);
    update.add_widgets(after[at]);
  }
  const std::string bytes = update.SerializeAsString();
  std::vector<std::string> messages;
  for (std::size_t at = 0; at < bytes.size(); at += CatalogPiece::max_bytes) {
    pb::ServerControl message;
    message.mutable_window_piece()->set_piece(bytes.substr(at, CatalogPiece::max_bytes));
    message.mutable_window_piece()->set_last(at + CatalogPiece::max_bytes >= bytes.size());
    messages.push_back(message.SerializeAsString());
  }
  return messages;
}

Result<std::string> apply_window_update(std::string_view joined_pieces, EncodedWindows& windows) {
  pb::WindowUpdate update;
  PATINA_TRY(parse(joined_pieces, update));
  if (update.count() > Widget::max_count || update.places_size() != update.widgets_size())
    return fail("a window has too many widgets");
  EncodedWindow& window = windows[update.name()];
  window.resize(update.count());
  for (int at = 0; at < update.places_size(); ++at) {
    if (update.places(at) >= window.size()) return fail("a widget is outside its window");
    window[update.places(at)] = update.widgets(at);
  }
  std::size_t bytes = 0;
  for (const std::string& widget : window) bytes += widget.size();
  if (window.empty()) windows.erase(update.name());
  if (windows.size() > max_windows || bytes > WindowPiece::max_total_bytes)
    return fail("the windows are too many or too large");
  return update.name();
}

}  // namespace patina
