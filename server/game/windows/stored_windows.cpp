#include "server/game/windows/stored_windows.hpp"

#include <algorithm>

#include "server/game/audits.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/senses/senses.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/windows/window_store.hpp"
#include "server/game/windows/windows.hpp"

namespace patina {
namespace {

using WindowEntry = WindowStore::Entry;
using WindowName = WindowStore::Name;

// A window that is shown again within this time is being updated, not opened.
constexpr double update_seconds = 1;
// Beyond the player's reach, so that a step back does not close a window.
constexpr double near_slack_metres = 2;

// A resource.
struct WindowListeners {
  std::map<std::string, WindowListener> by_owner;
};

const WindowListener* listener_of(const World& world, const std::string& window) {
  const auto& listeners = world.resource<WindowListeners>().by_owner;
  const auto found = listeners.find(
      window.find(':') == std::string::npos ? window : window.substr(0, window.find(':') + 1));
  return found != listeners.end() ? &found->second : nullptr;
}

bool can_be_closed(const WindowEntry& entry) {
  return entry.root->placement == Widget::Placement::window;
}

bool is_recent(const World& world, const WindowEntry& entry) {
  return world.now() - entry.shown_at <= world.rate().ticks(update_seconds);
}

bool is_near(const World& world, EntityId player, EntityId thing) {
  if (!world.alive(thing) || is_away(world, thing) || is_dead(world, thing)) return false;
  if (on_ground(world, thing) == nullptr) return root_holder_of(world, thing) == player;
  return reach_to(world, whereabouts(world, player), thing,
                  reach_of(world, player) + near_slack_metres)
      .has_value();
}

bool is_in_view(const World& world, const Ground& from, EntityId anchor) {
  const Ground* place = on_ground(world, anchor);
  return place != nullptr && within_range(from, *place, StoredWindow::over_metres) &&
         (!world.resource<OpenMap>().levels.hide(from.floor) ||
          in_plain_view(world, from, place->at));
}

// Those for everyone that stand over entities, the nearest first.
std::vector<WindowName> names_in_view(const World& world, EntityId player) {
  const auto& store = world.resource<WindowStore>();
  if (store.over_entities() == 0) return {};
  const Ground from = whereabouts(world, player);
  std::vector<std::pair<double, WindowName>> found;
  world.resource<Grid>().each_near(from.at, StoredWindow::over_metres, [&](EntityId id) {
    for (WindowName& name : store.names_at(id)) {
      if (name.first == everyone && is_in_view(world, from, id))
        found.emplace_back(distance_squared(from.at, on_ground(world, id)->at), std::move(name));
    }
  });
  std::ranges::sort(found);
  found.resize(std::min(found.size(), StoredWindow::max_over_in_view));
  std::vector<WindowName> names;
  names.reserve(found.size());
  for (auto& [metres, name] : found) names.push_back(std::move(name));
  return names;
}

// A player's own takes the place of one for everyone with the same name.
std::vector<WindowName> names_shown_to(const World& world, EntityId player) {
  const auto& store = world.resource<WindowStore>();
  std::vector<WindowName> names = store.names_for(player);
  std::erase_if(names, [&](const WindowName& name) { return store.find(name)->is_dismissed; });
  for (const auto& shared : {store.names_for(everyone), names_in_view(world, player)}) {
    for (const WindowName& name : shared) {
      if (store.find({player, name.second}) == nullptr) names.push_back(name);
    }
  }
  return names;
}

std::shared_ptr<const Widget> with_live_items(const World& world, const WindowEntry& entry) {
  if (!entry.has_live_items) return entry.root;
  Widget root = *entry.root;
  each_widget(root, [&](Widget& widget) {
    if (widget.kind != Widget::Kind::item || widget.holder == EntityId::none) return;
    const EntityId item = std::exchange(widget.holder, EntityId::none);
    widget.enabled = widget.enabled && world.alive(item);
    if (world.alive(item) && item != the_world) widget.state = item_widget(world, item).state;
  });
  return std::make_shared<const Widget>(std::move(root));
}

// Gives the values that the entered ones stand in for.
std::map<std::string, std::string> keep_entered(const WindowEntry& before, Widget& root) {
  std::map<std::string, std::string> kept;
  for (const auto& [key, given] : before.given) {
    Widget* widget = find_widget(root, key);
    const Widget* earlier = find_widget(*before.root, key);
    if (widget == nullptr || earlier == nullptr || widget->kind != earlier->kind ||
        widget->value != given)
      continue;
    if (auto value = check_value(*widget, earlier->value))
      kept.emplace(key, std::exchange(widget->value, std::move(*value)));
  }
  return kept;
}

// As it was before a value that has been refused, unless the widget has been given another since.
void undo_entry(WindowEntry& entry, const Widget& refused,
                const std::optional<std::string>& earlier) {
  const auto given = entry.given.find(refused.key);
  if (given == entry.given.end()) return;
  const auto root = std::make_shared<Widget>(*entry.root);
  Widget& widget = *find_widget(*root, refused.key);
  const bool returns = earlier && check_value(widget, *earlier);
  widget.value = returns ? *earlier : given->second;
  if (!returns) entry.given.erase(given);
  entry.root = root;
}

Result<> check_shared(const StoredWindow& window) {
  if (window.root.placement == Widget::Placement::window || window.near != EntityId::none)
    return fail("what is for everyone needs a 'place' or an 'over', and has no 'near'");
  bool takes_values = false;
  each_widget(window.root,
              [&](const Widget& widget) { takes_values = takes_values || widget.takes_a_value(); });
  if (takes_values)
    return fail("a choice, a number or a field must be shown to each player, not to everyone");
  return {};
}

Result<> check_size(const Widget& root, std::size_t room) {
  std::size_t widgets = 0;
  std::size_t bytes = 0;
  each_widget(root, [&](const Widget& widget) {
    ++widgets;
    bytes += widget.text.size() + widget.key.size() + widget.value.size();
    for (const std::string& option : widget.options) bytes += option.size();
  });
  if (widgets > Widget::max_count) return fail("a window may have {} widgets", Widget::max_count);
  if (bytes > StoredWindow::max_text_bytes)
    return fail("a window may have {} bytes of text", StoredWindow::max_text_bytes);
  if (widgets > room)
    return fail("all windows together may have {} widgets", StoredWindow::max_widgets_in_all);
  return {};
}

Result<> make_room(World& world, const WindowName& name, const Widget& root) {
  auto& store = world.write_resource<WindowStore>();
  const WindowEntry* before = store.find(name);
  PATINA_TRY(check_size(root, StoredWindow::max_widgets_in_all - store.widgets() +
                                  (before != nullptr ? before->widgets : 0)));
  if (before != nullptr && is_over_an_entity(*before->root) == is_over_an_entity(root)) return {};
  if (name.first == everyone && is_over_an_entity(root)) {
    if (store.over_entities() < StoredWindow::max_over_entities) return {};
    return fail("{} windows for everyone may stand over entities", StoredWindow::max_over_entities);
  }
  std::size_t others = 0;
  for (const WindowName& other : store.names_for(name.first)) {
    if (other == name) continue;
    const WindowEntry& entry = *store.find(other);
    entry.is_dismissed && !is_recent(world, entry) ? store.erase(other) : void(++others);
  }
  if (name.first == everyone && others >= StoredWindow::max_for_everyone)
    return fail("there may be {} panels for everyone", StoredWindow::max_for_everyone);
  if (others >= StoredWindow::max_for_a_player)
    return fail("a player may have {} windows and panels", StoredWindow::max_for_a_player);
  return {};
}

// While its owner is told, it cannot be opened again.
void close(World& world, const WindowName& name, bool by_the_player) {
  auto& store = world.write_resource<WindowStore>();
  WindowEntry* entry = store.find(name);
  if (entry == nullptr || entry->is_dismissed) return;
  const bool stays_closed = by_the_player && entry->is_updated && is_recent(world, *entry);
  store.put(
      name,
      {.root = std::make_shared<const Widget>(), .shown_at = world.now(), .is_dismissed = true});
  const WindowListener* listener = listener_of(world, name.second);
  if (listener != nullptr && listener->dismissed)
    listener->dismissed(world, name.first, name.second);
  if (entry = store.find(name); !stays_closed && entry != nullptr && entry->is_dismissed)
    store.erase(name);
}

void close_all(World& world, EntityId player) {
  for (const WindowName& name : world.resource<WindowStore>().names_for(player)) {
    const WindowEntry* entry = world.resource<WindowStore>().find(name);
    if (entry != nullptr && can_be_closed(*entry)) close(world, name, false);
  }
}

void forget_viewer(World& world, EntityId id) {
  auto& store = world.write_resource<WindowStore>();
  for (const WindowName& name : store.names_for(id)) store.erase(name);
}

// One that had to be near it is closed in the next tick, when its owner can be told.
void forget_windows(World& world, EntityId id) {
  auto& store = world.write_resource<WindowStore>();
  if (store.all().empty()) return;
  forget_viewer(world, id);
  for (const WindowName& name : store.names_at(id)) {
    const Widget& root = *store.find(name)->root;
    if (is_over_an_entity(root) && root.holder == id) store.erase(name);
  }
}

void close_distant_windows(World& world) {
  const auto& store = world.resource<WindowStore>();
  for (const WindowName& name : std::vector(store.with_near().begin(), store.with_near().end())) {
    const WindowEntry* entry = store.find(name);
    if (entry != nullptr && entry->near != EntityId::none &&
        !is_near(world, name.first, entry->near))
      close(world, name, false);
  }
}

// Scripts show their panels anew after a reload, so none is left from code that is gone.
void follow_reload(World& world, const Inherited& from) {
  auto& store = world.write_resource<WindowStore>();
  std::vector<WindowName> stale;
  for (const auto& [name, entry] : store.all()) {
    if (listener_of(world, name.second) == nullptr ||
        (from.earlier != nullptr && !can_be_closed(entry)))
      stale.push_back(name);
  }
  for (const WindowName& name : stale) store.erase(name);
}

void audit_windows(const World& world, Faults& faults) {
  for (const auto& [name, entry] : world.resource<WindowStore>().all()) {
    if (!world.alive(name.first) ||
        (is_over_an_entity(*entry.root) && !world.alive(entry.root->holder)))
      faults.push_back(fmt::format("the window {} has outlived its entity", name.second));
  }
}

}  // namespace

void listen_to_windows(World& world, std::string owner, WindowListener listener) {
  world.write_resource<WindowListeners>().by_owner.emplace(std::move(owner), std::move(listener));
}

Result<> check_viewer(const World& world, EntityId viewer, const StoredWindow& window) {
  if (viewer != everyone && !world.has<Player>(viewer))
    return fail("{} is not a present player", raw(viewer));
  if (is_over_an_entity(window.root) && !world.alive(window.root.holder))
    return fail("there is no entity {}", raw(window.root.holder));
  if (viewer != everyone && window.near != EntityId::none && !is_near(world, viewer, window.near))
    return fail("that is out of reach");
  return {};
}

Result<> store_window(World& world, EntityId viewer, const std::string& name, StoredWindow window) {
  PATINA_TRY(check_viewer(world, viewer, window));
  if (viewer == everyone) PATINA_TRY(check_shared(window));
  auto& store = world.write_resource<WindowStore>();
  WindowEntry entry{.near = window.near, .shown_at = world.now()};
  if (WindowEntry* before = store.find({viewer, name})) {
    if (before->is_dismissed && is_recent(world, *before)) {
      before->shown_at = world.now();
      return {};
    }
    entry.is_updated =
        before->shown_at == world.now() ? before->is_updated : is_recent(world, *before);
    entry.given = keep_entered(*before, window.root);
  }
  PATINA_TRY(make_room(world, {viewer, name}, window.root));
  entry.root = std::make_shared<const Widget>(std::move(window.root));
  store.put({viewer, name}, std::move(entry));
  return {};
}

void allow_reopening(World& world, EntityId player) {
  auto& store = world.write_resource<WindowStore>();
  for (const WindowName& name : store.names_for(player)) {
    if (store.find(name)->is_dismissed) store.erase(name);
  }
}

void remove_window(World& world, EntityId viewer, const std::string& name) {
  world.write_resource<WindowStore>().erase({viewer, name});
}

bool is_stored(const World& world, EntityId viewer, const std::string& name) {
  const WindowEntry* entry = world.resource<WindowStore>().find({viewer, name});
  return entry != nullptr && !entry->is_dismissed;
}

Result<std::optional<std::string>> check_click(const Widget* widget, const std::string* value) {
  if (widget == nullptr) return fail("that has changed: look again");
  if (!widget->enabled) return fail("you cannot do that now");
  if (value == nullptr && widget->takes_a_value()) return fail("VALUE is missing");
  if (value == nullptr) return std::optional<std::string>();
  auto checked = check_value(*widget, *value);
  PATINA_TRY(checked);
  return std::optional(std::move(*checked));
}

std::optional<std::string> find_stored(const World& world, EntityId player,
                                       const std::string& name) {
  std::vector<std::string> matches;
  for (auto& [viewer, full] : names_shown_to(world, player)) {
    if (full == name) return name;
    if (full.substr(full.find(':') + 1) == name) matches.push_back(std::move(full));
  }
  return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
}

Result<> click_stored(World& world, EntityId player, const std::string& name,
                      const std::string& key, const std::string* value) {
  auto& store = world.write_resource<WindowStore>();
  const bool is_own = store.find({player, name}) != nullptr;
  WindowEntry& entry = *store.find({is_own ? player : everyone, name});
  if (entry.near != EntityId::none && !is_near(world, player, entry.near))
    return fail("that is out of reach");
  std::shared_ptr<const Widget> root = with_live_items(world, entry);
  const Widget* widget = find_widget(*root, key);
  const auto checked = check_click(widget, value);
  PATINA_TRY(checked);
  std::optional<std::string> entered_before;
  if (const std::optional<std::string>& entered = *checked) {
    if (!entry.given.emplace(key, widget->value).second) entered_before = widget->value;
    const auto changed = std::make_shared<Widget>(*entry.root);
    find_widget(*changed, key)->value = *entered;
    root = changed;
    widget = find_widget(*root, key);
    entry.root = root;
  }
  const EntityId near = entry.near;
  allow_reopening(world, player);
  const WindowListener* listener = listener_of(world, name);
  if (listener == nullptr || !listener->clicked) return {};
  Result<> outcome = listener->clicked(world, {player, name, *root, *widget, near});
  if (WindowEntry* after = store.find({player, name});
      !outcome && value != nullptr && after != nullptr)
    undo_entry(*after, *widget, entered_before);
  return outcome;
}

void dismiss_stored(World& world, EntityId player, const std::string& name) {
  const WindowEntry* entry = world.resource<WindowStore>().find({player, name});
  if (entry != nullptr && can_be_closed(*entry)) close(world, {player, name}, true);
}

void list_stored(const World& world, EntityId player, ShownWindows& windows) {
  const auto& store = world.resource<WindowStore>();
  if (store.all().empty()) return;
  for (WindowName& name : names_shown_to(world, player)) {
    auto root = with_live_items(world, *store.find(name));
    windows.emplace_back(std::move(name.second), std::move(root));
  }
}

bool is_any_stored(const World& world) { return !world.resource<WindowStore>().all().empty(); }

void add_stored_windows(Setup& setup) {
  World& world = setup.world;
  world.add_resource<WindowStore>();
  world.add_resource<WindowListeners>();
  world.write_resource<Keepsakes>().push_back({"windows", pack_windows, unpack_windows, true});
  add_audit(world, audit_windows);
  world.observe<Inherited>(follow_reload);
  world.observe<Died>([](World& changed, const Died& event) { close_all(changed, event.id); });
  world.observe<Departed>([](World& changed, const Departed& event) {
    close_all(changed, event.id);
    forget_viewer(changed, event.id);
  });
  world.before_despawn(forget_windows);
  setup.update.add({.name = "windows.close_distant",
                    .sets = {sets::timers},
                    .after = {"timers.ring"},
                    .run_alone = close_distant_windows});
}

}  // namespace patina
