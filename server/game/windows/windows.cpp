#include "server/game/windows/windows.hpp"

#include <algorithm>

#include "proto/wire/windows.hpp"
#include "server/game/health/health.hpp"
#include "server/game/players/players.hpp"
#include "server/game/properties.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/space.hpp"
#include "server/game/vocabulary.hpp"
#include "server/game/windows/window_store.hpp"

namespace patina {
namespace {

using WindowKinds = Vocabulary<WindowKind>;

struct OpenWindows {
  struct Open {
    std::string name{};

    static Fields fields() { return {field<&Open::name>(1, "name")}; }
  };

  std::vector<Open> list{};  // By name.

  static Fields fields() {
    return {list_field<&OpenWindows::list>(216, "open_windows", Audience::server)};
  }
};

// Null unless the viewer has it open.
const WindowKind* find_open(const World& world, EntityId viewer, const std::string& name) {
  const auto* open = world.find<OpenWindows>(viewer);
  if (open == nullptr || std::ranges::count(open->list, name, &OpenWindows::Open::name) == 0)
    return nullptr;
  return world.resource<WindowKinds>().find(name);
}

Result<RequestValue> click(World& world, EntityId who, std::span<const Argument> arguments) {
  const auto& name = std::get<std::string>(arguments[0]);
  const auto& key = std::get<std::string>(arguments[1]);
  const std::string* value = arguments.size() > 2 ? &std::get<std::string>(arguments[2]) : nullptr;
  const WindowKind* kind = find_open(world, who, name);
  if (kind == nullptr) {
    const auto stored = find_stored(world, who, name);
    if (!stored) return fail("that window is not open");
    return click_stored(world, who, *stored, key, value).map([] { return RequestValue(); });
  }
  const Widget root = kind->build(world, who);
  const Widget* widget = find_widget(root, key);
  const auto checked = check_click(widget != nullptr && widget->request ? widget : nullptr, value);
  PATINA_TRY(checked);
  Request request = *widget->request;
  if (const std::optional<std::string>& entered = *checked)
    request.arguments.emplace_back(*entered);
  return apply_request(world, who, request);
}

void dismiss(World& world, EntityId viewer, const std::string& name) {
  const WindowKind* kind = find_open(world, viewer, name);
  hide_window(world, viewer, name);
  if (kind != nullptr && kind->on_dismissed) kind->on_dismissed(world, viewer);
}

void dismiss_all(World& world, EntityId viewer) {
  if (!world.has<OpenWindows>(viewer)) return;
  for (const auto& [name] : std::vector(world.get<OpenWindows>(viewer).list))
    dismiss(world, viewer, name);
}

Result<RequestValue> dismiss_by_name(World& world, EntityId who,
                                     std::span<const Argument> arguments) {
  const auto& name = std::get<std::string>(arguments[0]);
  if (find_open(world, who, name) != nullptr) {
    dismiss(world, who, name);
  } else if (const auto stored = find_stored(world, who, name)) {
    dismiss_stored(world, who, *stored);
  }
  return {};
}

// A line for each window, and one for each widget that says or takes anything.
void describe(const World& world, EntityId id, Details& details) {
  if (!world.has<Player>(id)) return;
  std::vector<std::string> lines;
  for (const auto& [name, root] : windows_of(world, id)) {
    lines.push_back(fmt::format("{}: {}", name, root->text));
    each_widget(*root, [&, top = root.get()](const Widget& widget) {
      if (&widget == top || (widget.text.empty() && widget.key.empty())) return;
      lines.push_back(fmt::format("  {}{}{}{}", widget.key.empty() ? "" : "[" + widget.key + "] ",
                                  widget.text, widget.takes_a_value() ? " = " + widget.value : "",
                                  widget.enabled ? "" : " (disabled)"));
    });
  }
  if (!lines.empty()) details.emplace_back("windows", std::move(lines));
}

}  // namespace

void add_window(Setup& setup, WindowKind kind) {
  const std::string name = kind.name;
  setup.world.write_resource<WindowKinds>().add(name, std::move(kind));
}

void show_window(World& world, EntityId viewer, const std::string& name) {
  auto& list = world.write<OpenWindows>(viewer).list;
  const auto place = std::ranges::lower_bound(list, name, {}, &OpenWindows::Open::name);
  if (list.size() < max_windows && (place == list.end() || place->name != name))
    list.insert(place, {name});
}

void hide_window(World& world, EntityId viewer, const std::string& name) {
  if (!world.has<OpenWindows>(viewer)) return;
  auto& list = world.write<OpenWindows>(viewer).list;
  std::erase_if(list, [&](const OpenWindows::Open& open) { return open.name == name; });
  if (list.empty()) world.remove<OpenWindows>(viewer);
}

bool is_any_window_open(const World& world) {
  return !world.store_of<OpenWindows>().ids().empty() || is_any_stored(world);
}

bool may_have_windows(const World& world, EntityId viewer) {
  return world.has<OpenWindows>(viewer) || is_any_stored(world);
}

ShownWindows windows_of(const World& world, EntityId viewer) {
  ShownWindows windows;
  if (const auto* open = world.find<OpenWindows>(viewer)) {
    for (const auto& [name] : open->list) {
      if (const WindowKind* kind = world.resource<WindowKinds>().find(name))
        windows.emplace_back(name, std::make_shared<const Widget>(kind->build(world, viewer)));
    }
  }
  list_stored(world, viewer, windows);
  windows.resize(std::min(windows.size(), max_windows));
  std::ranges::sort(windows, {}, &ShownWindows::value_type::first);
  return windows;
}

Widget item_widget(const World& world, EntityId item) {
  return {.kind = Widget::Kind::item,
          .type = world.type_of(item).id,
          .state = world.bundle(item, Audience::everyone)};
}

Widget item_widget(const World& world, TypeId type, int quantity) {
  Widget widget{.kind = Widget::Kind::item,
                .type = type,
                .state = world.resource<Catalog>().type(type).initial};
  if (quantity > 1)
    widget.state.set(world.resource<Catalog>().key(Role::quantity), std::int64_t{quantity});
  return widget;
}

void add_windows(Setup& setup) {
  World& world = setup.world;
  world.declare_local<OpenWindows>(is_not_the_world);
  world.add_resource<WindowKinds>();
  const auto close_all = [](World& changed, const auto& event) { dismiss_all(changed, event.id); };
  world.observe<Died>(close_all);
  world.observe<Departed>(close_all);

  add_stored_windows(setup);
  world.write_resource<Properties>().describers.push_back(describe);

  const Verb::Parameter window{"WINDOW", ArgumentKind::text};
  const Verb::Parameter value{"VALUE", ArgumentKind::text, any_number, true, true};
  add_verb(setup, {"click", {window, {"KEY", ArgumentKind::text}, value}, click, true});
  add_verb(setup, {"dismiss", {window}, dismiss_by_name, true});
}

}  // namespace patina
