#include "server/game/windows/windows.hpp"

#include <algorithm>

#include "proto/wire/windows.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/space.hpp"
#include "server/game/vocabulary.hpp"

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

const Widget* find_widget(const Widget& widget, const std::string& key) {
  if (widget.key == key) return &widget;
  for (const Widget& child : widget.children) {
    if (const Widget* found = find_widget(child, key)) return found;
  }
  return nullptr;
}

Result<RequestValue> click(World& world, EntityId who, std::span<const Argument> arguments) {
  const WindowKind* kind = find_open(world, who, std::get<std::string>(arguments[0]));
  if (kind == nullptr) return fail("that window is not open");
  const Widget root = kind->build(world, who);
  const Widget* widget = find_widget(root, std::get<std::string>(arguments[1]));
  if (widget == nullptr || !widget->request) return fail("that has changed: look again");
  if (!widget->enabled) return fail("you cannot do that now");
  return apply_request(world, who, *widget->request);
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

bool is_any_window_open(const World& world) { return !world.store_of<OpenWindows>().ids().empty(); }

std::vector<std::pair<std::string, Widget>> build_windows(const World& world, EntityId viewer) {
  std::vector<std::pair<std::string, Widget>> windows;
  const auto* open = world.find<OpenWindows>(viewer);
  if (open == nullptr) return windows;
  for (const auto& [name] : open->list) {
    const WindowKind* kind = world.resource<WindowKinds>().find(name);
    if (kind != nullptr && windows.size() < max_windows)
      windows.emplace_back(name, kind->build(world, viewer));
  }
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
  world.declare<OpenWindows>(is_not_the_world);
  world.add_resource<WindowKinds>();
  const auto close_all = [](World& changed, const auto& event) { dismiss_all(changed, event.id); };
  world.observe<Died>(close_all);
  world.observe<Departed>(close_all);

  const Verb::Parameter window{"WINDOW", ArgumentKind::text};
  add_verb(setup, {"click", {window, {"KEY", ArgumentKind::text}}, click});
  add_verb(
      setup,
      {"dismiss", {window}, [](World& changed, EntityId who, std::span<const Argument> arguments) {
         dismiss(changed, who, std::get<std::string>(arguments[0]));
         return Result<RequestValue>();
       }});
}

}  // namespace patina
