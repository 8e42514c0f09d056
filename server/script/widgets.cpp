#include "server/script/widgets.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/ranges.h>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/windows/windows.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

using WidgetKind = Widget::Kind;
using Names = std::vector<std::string>;

constexpr std::int64_t instructions_per_widget = 200;
constexpr int usual_field_bytes = 100;

// In the order of their enums.
const Names& kind_names() {
  static const Names names{"box", "text",  "item",   "slots",  "button",
                           "bar", "image", "choice", "number", "field"};
  return names;
}

Names keys_of(WidgetKind kind) {
  const std::array<Names, 10> own{{{"flow", "columns", "scroll"},
                                   {"text"},
                                   {"item", "type", "quantity"},
                                   {"holder", "compartment"},
                                   {"text"},
                                   {"text", "value", "max"},
                                   {"model", "size"},
                                   {"text", "options", "value"},
                                   {"text", "value", "min", "max", "step"},
                                   {"text", "value", "max"}}};
  Names keys = own[raw(kind)];
  keys.insert(keys.end(), {"kind", "key", "enabled", "style", "verbatim"});
  return keys;
}

// The members of one table, by name.
class Members {
 public:
  Members(lua_State* lua, int table) : lua_(lua), table_(lua_absindex(lua, table)) {}

  [[nodiscard]] bool has(const char* key) const {
    return with(key, [&] { return !lua_isnil(lua_, -1); });
  }
  // A number counts as text.
  [[nodiscard]] std::string text(const char* key, std::size_t max_bytes) const {
    return with(key, [&] { return lua_isnil(lua_, -1) ? "" : text_on_top(key, max_bytes); });
  }
  [[nodiscard]] double number(const char* key, Range range,
                              std::optional<double> usual = {}) const {
    return with(key, [&] {
      if (lua_isnil(lua_, -1) && usual) return *usual;
      const double given = std::get<double>(value_at(lua_, -1, 0.0, key));
      if (given < range.min || given > range.max)
        raise(lua_, "'{}' is {}: give {} to {}", key, given, range.min, range.max);
      return given;
    });
  }
  [[nodiscard]] int whole(const char* key, int min, int max, int usual) const {
    return static_cast<int>(
        number(key, {static_cast<double>(min), static_cast<double>(max)}, usual));
  }
  [[nodiscard]] bool flag(const char* key, bool usual) const {
    return with(key, [&] { return lua_isnil(lua_, -1) ? usual : lua_toboolean(lua_, -1) != 0; });
  }
  // The first, if it is not given.
  template <class Enum>
  [[nodiscard]] Enum choice(const char* key, const Names& words) const {
    if (!has(key)) return {};
    const std::string word = text(key, max_name_bytes);
    const auto found = std::ranges::find(words, word);
    if (found == words.end())
      raise(lua_, "'{}' must be one of {}, not '{}'", key, fmt::join(words, ", "), word);
    return static_cast<Enum>(found - words.begin());
  }
  [[nodiscard]] EntityId entity(const char* key, const World& world) const {
    return with(key, [&] {
      if (lua_isinteger(lua_, -1) == 0)
        raise(lua_, "'{}' takes an entity, not {}", key, luaL_typename(lua_, -1));
      return entity_at(lua_, -1, world);
    });
  }
  [[nodiscard]] std::size_t reference(const char* key, std::string_view kind) const {
    if (!has(key)) raise(lua_, "'{}' is missing", key);
    return definition_named(lua_, kind, text(key, Widget::max_key_bytes));
  }
  [[nodiscard]] Names options() const {
    return with("options", [&] {
      const std::size_t count = lua_istable(lua_, -1) ? lua_rawlen(lua_, -1) : 0;
      if (count == 0 || count > Widget::max_options)
        raise(lua_, "'options' must list 1 to {} texts", Widget::max_options);
      Names list;
      for (; list.size() < count; lua_pop(lua_, 1)) {
        lua_rawgeti(lua_, -1, std::ssize(list) + 1);
        list.push_back(printable(text_on_top("options", Widget::max_value_bytes)));
      }
      return list;
    });
  }

  // Calls `visit` with each numbered member on top of the stack. A name must be `known`.
  void each_child(const Names& known, const std::function<void()>& visit) const {
    push_sorted_keys(lua_, table_);
    for (lua_Integer at = 1; lua_rawgeti(lua_, -1, at) != LUA_TNIL; ++at, lua_pop(lua_, 1)) {
      if (lua_type(lua_, -1) != LUA_TSTRING) {
        lua_rawget(lua_, table_);
        if (lua_toboolean(lua_, -1) != 0) visit();
      } else if (const std::string_view key = text_at(lua_, -1);
                 std::ranges::count(known, key) == 0) {
        raise(lua_, "unknown key '{}'{}", key, did_you_mean(key, known));
      }
    }
    lua_pop(lua_, 2);
  }

  [[nodiscard]] std::string text_on_top(const char* key, std::size_t max_bytes) const {
    if (lua_isstring(lua_, -1) == 0)
      raise(lua_, "'{}' takes a text, not this {}", key, luaL_typename(lua_, -1));
    const std::string words = lua_type(lua_, -1) == LUA_TNUMBER
                                  ? number_text(lua_tonumber(lua_, -1))
                                  : std::string(text_at(lua_, -1));
    if (words.size() > max_bytes) raise(lua_, "'{}' may have {} bytes", key, max_bytes);
    return printable_lines(words);
  }

 private:
  template <class Read>
  std::invoke_result_t<Read> with(const char* key, const Read& read) const {
    push(lua_, key);
    lua_rawget(lua_, table_);
    auto value = read();
    lua_pop(lua_, 1);
    return value;
  }

  lua_State* lua_;
  int table_;
};

class TreeReader {
 public:
  TreeReader(lua_State* lua, const World& world) : lua_(lua), world_(world) {}

  StoredWindow window(int index) {
    luaL_checktype(lua_, index, LUA_TTABLE);
    const Members members(lua_, index);
    StoredWindow window{{.text = printable(members.text("title", Widget::max_value_bytes)),
                         .enabled = members.flag("enabled", true),
                         .is_verbatim = members.flag("verbatim", false)}};
    Widget& root = window.root;
    root.placement = members.choice<Widget::Placement>(
        "place", {"window", "top_left", "top", "top_right", "left", "right", "bottom_left",
                  "bottom", "bottom_right"});
    if (members.has("over")) {
      root.placement = Widget::Placement::over;
      root.holder = members.entity("over", world_);
    }
    if (members.has("near")) window.near = members.entity("near", world_);
    read_box(members, root);
    read_children(members,
                  {"title", "place", "over", "near", "flow", "columns", "enabled", "verbatim"}, 1,
                  root);
    return window;
  }

 private:
  void read_children(const Members& members, const Names& known, int depth, Widget& parent) {
    members.each_child(known, [&] {
      if (parent.kind != WidgetKind::box) raise(lua_, "only a box has widgets in it");
      if (depth == Widget::max_depth) raise(lua_, "widgets may be {} deep", Widget::max_depth);
      if (++count_ > Widget::max_count)
        raise(lua_, "a window may have {} widgets", Widget::max_count);
      parent.children.push_back(read_widget(depth, parent.enabled));
    });
  }

  // Of the value on top of the stack.
  Widget read_widget(int depth, bool is_parent_enabled) {
    Mod::of(lua_).charge(instructions_per_widget);
    luaL_checkstack(lua_, 12, nullptr);
    const Members members(lua_, -1);
    if (!lua_istable(lua_, -1))
      return text_widget(members.text_on_top("a widget", Widget::max_text_bytes));
    if (!members.has("kind"))
      raise(lua_, "a widget needs a 'kind': one of {}", fmt::join(kind_names(), ", "));
    Widget widget{
        members.choice<WidgetKind>("kind", kind_names()),
        members.text("text", Widget::max_text_bytes),
        members.choice<Widget::Style>("style", {"plain", "faint", "heading", "good", "bad"}),
        printable(members.text("key", Widget::max_key_bytes)),
        members.flag("enabled", true) && is_parent_enabled,
        members.flag("verbatim", false)};
    if (widget.key.empty() && (widget.kind == WidgetKind::button || widget.takes_a_value()))
      raise(lua_, "a {} needs a 'key'", kind_names()[raw(widget.kind)]);
    if (!widget.key.empty() && !keys_.insert(widget.key).second)
      raise(lua_, "two widgets have the key '{}'", widget.key);
    read_children(members, keys_of(widget.kind), depth + 1, widget);
    read_particulars(members, widget);
    return widget;
  }

  void read_particulars(const Members& members, Widget& widget) const {
    if (widget.kind == WidgetKind::box) read_box(members, widget);
    if (widget.kind == WidgetKind::item) read_item(members, widget);
    if (widget.kind == WidgetKind::slots) read_slots(members, widget);
    if (widget.takes_a_value()) read_value(members, widget);
    if (widget.kind == WidgetKind::bar) {
      const double max = members.number("max", {0, any_number.max}, 1);
      widget.share = max > 0 ? std::clamp(members.number("value", any_number) / max, 0.0, 1.0) : 0;
    }
    if (widget.kind == WidgetKind::image) {
      widget.model = static_cast<ModelId>(members.reference("model", "model"));
      widget.size = members.whole("size", 1, Widget::max_size_lines, 0);
    }
  }

  static void read_box(const Members& members, Widget& box) {
    box.flow = members.choice<Widget::Flow>("flow", {"column", "row", "grid"});
    box.columns = members.whole("columns", 1, Widget::max_columns, 0);
    if (box.columns > 0) box.flow = Widget::Flow::grid;
    box.size = members.whole("scroll", 2, Widget::max_size_lines, 0);
    box.scrolls = box.size > 0;
  }

  void read_item(const Members& members, Widget& widget) const {
    if (members.has("item")) widget.holder = members.entity("item", world_);
    widget.type = members.has("item") ? world_.type_of(widget.holder).id
                                      : static_cast<TypeId>(members.reference("type", "type"));
    const int quantity = members.whole("quantity", 1, static_cast<int>(any_count.max), 1);
    widget.state = item_widget(world_, widget.type, quantity).state;
  }

  void read_slots(const Members& members, Widget& widget) const {
    widget.holder = members.entity("holder", world_);
    const auto* capacity = world_.part<Capacity>(widget.holder);
    if (capacity == nullptr) raise(lua_, "{} holds nothing", world_.type_of(widget.holder).name);
    if (!members.has("compartment")) return;
    const std::string name = members.text("compartment", max_name_bytes);
    const auto found = std::ranges::find(capacity->compartments, name, &Compartment::name);
    if (found == capacity->compartments.end())
      raise(lua_, "{} has no compartment '{}'", world_.type_of(widget.holder).name, name);
    widget.compartment = static_cast<std::size_t>(found - capacity->compartments.begin());
  }

  void read_value(const Members& members, Widget& widget) const {
    if (widget.kind == WidgetKind::number) {
      widget.min = members.number("min", {-Widget::max_number, Widget::max_number}, 0);
      widget.max = members.number("max", {widget.min, Widget::max_number});
      widget.step = members.number("step", {0.001, Widget::max_number}, 1);
      const double steps =
          std::round((members.number("value", any_number, widget.min) - widget.min) / widget.step);
      const double most = std::floor((widget.max - widget.min) / widget.step + 1e-6);
      widget.value = number_text(
          std::min(widget.min + std::clamp(steps, 0.0, most) * widget.step, widget.max));
      return;
    }
    widget.value = printable(members.text("value", Widget::max_value_bytes));
    if (widget.kind == WidgetKind::field) {
      widget.max = members.whole("max", 1, Widget::max_value_bytes, usual_field_bytes);
    } else {
      widget.options = members.options();
      if (!members.has("value")) widget.value = widget.options.front();
    }
    if (const auto valid = check_value(widget, widget.value); !valid)
      raise(lua_, "the value of '{}': {}", widget.key, valid.error());
  }

  lua_State* lua_;
  const World& world_;
  std::size_t count_ = 1;
  std::set<std::string> keys_;
};

}  // namespace

StoredWindow window_at(lua_State* lua, int index, const World& world) {
  return TreeReader(lua, world).window(index);
}

}  // namespace patina
