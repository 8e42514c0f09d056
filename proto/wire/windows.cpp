#include "proto/wire/windows.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/wire/control.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

std::string shown(std::string_view text) {
  return printable_lines(truncated(text, Widget::max_text_bytes));
}

std::string shown_value(std::string_view text) {
  return printable(truncated(text, Widget::max_value_bytes));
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
  message.set_verbatim(widget.is_verbatim);
  message.set_flow(static_cast<pb::Widget::Flow>(widget.flow));
  message.set_drop_verb(widget.drop_verb);
  message.set_share(static_cast<float>(widget.share));
  message.set_type(raw(widget.type));
  if (!widget.state.empty()) pack(widget.state, *message.mutable_state());
  message.set_entity(raw(widget.holder));
  message.set_placement(static_cast<pb::Widget::Placement>(widget.placement));
  message.set_scrolls(widget.scrolls);
  message.set_columns(static_cast<std::uint32_t>(widget.columns));
  message.set_size(static_cast<std::uint32_t>(widget.size));
  message.set_model(raw(widget.model));
  message.set_value(widget.value);
  for (const std::string& option : widget.options) message.add_options(option);
  message.set_min(widget.min);
  message.set_max(widget.max);
  message.set_step(widget.step);
  message.set_compartment(static_cast<std::uint32_t>(widget.compartment));
  window.push_back(message.SerializeAsString());
  for (const Widget& child : widget.children) encode_from(child, depth + 1, window);
}

Result<> check_widget(const pb::Widget& message) {
  using Message = pb::Widget;
  if (!Message::Kind_IsValid(message.kind()) || !Message::Style_IsValid(message.style()) ||
      !Message::Flow_IsValid(message.flow()) || !Message::Placement_IsValid(message.placement())) {
    return fail("a widget is of an unknown kind");
  }
  const bool are_numbers_valid =
      std::isfinite(message.share()) && -Widget::max_number <= message.min() &&
      message.min() <= message.max() && message.max() <= Widget::max_number &&
      std::isfinite(message.step()) && (message.kind() != Message::NUMBER || message.step() > 0);
  if (!are_numbers_valid || message.columns() > Widget::max_columns ||
      message.size() > Widget::max_size_lines || message.key().size() > Widget::max_key_bytes ||
      message.options_size() > int{Widget::max_options}) {
    return fail("a widget is out of range");
  }
  return {};
}

Result<Widget> unpack_widget(const pb::Widget& message) {
  PATINA_TRY(check_widget(message));
  Widget widget{.kind = static_cast<Widget::Kind>(message.kind()),
                .text = shown(message.text()),
                .style = static_cast<Widget::Style>(message.style()),
                .key = message.key(),
                .enabled = !message.disabled(),
                .is_verbatim = message.verbatim(),
                .placement = static_cast<Widget::Placement>(message.placement()),
                .flow = static_cast<Widget::Flow>(message.flow()),
                .columns = static_cast<int>(message.columns()),
                .scrolls = message.scrolls(),
                .drop_verb = message.drop_verb(),
                .size = static_cast<int>(message.size()),
                .model = ModelId{message.model()},
                .share = std::clamp<double>(message.share(), 0, 1),
                .type = TypeId{message.type()},
                .holder = EntityId{message.entity()},
                .compartment = message.compartment(),
                .value = shown_value(message.value()),
                .min = message.min(),
                .max = message.max(),
                .step = message.step()};
  for (const std::string& option : message.options()) widget.options.push_back(shown_value(option));
  widget.option_labels = widget.options;
  PATINA_TRY(unpack(message.state(), widget.state));
  return widget;
}

// A widget that was sent before costs only its place, wherever it has moved.
void list_runs(const EncodedWindow& before, const EncodedWindow& after, pb::WindowUpdate& update) {
  std::map<std::string_view, std::uint32_t> places;
  for (std::uint32_t at = 0; at < before.size(); ++at) places.emplace(before[at], at);
  pb::WindowUpdate::Run* copying = nullptr;
  for (const std::string& widget : after) {
    const std::size_t next =
        copying != nullptr ? copying->first() + copying->count() : before.size();
    if (copying != nullptr && next < before.size() && before[next] == widget) {
      copying->set_count(copying->count() + 1);
    } else if (const auto place = places.find(widget); place != places.end()) {
      copying = update.add_runs();
      copying->set_first(place->second);
      copying->set_count(1);
    } else {
      update.add_runs()->set_widget(widget);
      copying = nullptr;
    }
  }
}

Result<EncodedWindow> join_runs(const pb::WindowUpdate& update, const EncodedWindow& before) {
  EncodedWindow window;
  std::size_t bytes = 0;
  for (const pb::WindowUpdate::Run& run : update.runs()) {
    if (std::size_t{run.first()} + run.count() > before.size())
      return fail("a widget is outside its window");
    for (const std::string& widget : run.count() > 0
                                         ? std::span(before).subspan(run.first(), run.count())
                                         : std::span(&run.widget(), 1)) {
      bytes += window.emplace_back(widget).size();
      if (window.size() > Widget::max_count || bytes > WindowPiece::max_total_bytes)
        return fail("a window is too large");
    }
  }
  return window;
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
  list_runs(before, after, update);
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
  const auto known = windows.find(update.name());
  const EncodedWindow closed;
  auto window = join_runs(update, known != windows.end() ? known->second : closed);
  PATINA_TRY(window);
  if (known != windows.end()) windows.erase(known);
  if (window->empty()) return update.name();
  if (windows.size() == max_windows) return fail("there are too many windows");
  windows.emplace(update.name(), std::move(*window));
  return update.name();
}

}  // namespace patina
