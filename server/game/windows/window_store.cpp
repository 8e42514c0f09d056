#include "server/game/windows/window_store.hpp"

#include <algorithm>

#include "proto/wire/windows.hpp"
#include "server/game/windows/windows.hpp"

namespace patina {
namespace {

namespace keys {
constexpr Key viewer{1};
constexpr Key name{2};
constexpr Key near{3};
constexpr Key shown_at{4};
constexpr Key is_updated{5};
constexpr Key is_dismissed{6};
constexpr Key widgets{7};
// Of each widget.
constexpr Key message{1};
constexpr Key look{2};
constexpr Key given{3};
}  // namespace keys

std::vector<EntityId> anchors_of(const WindowStore::Entry& entry) {
  std::vector<EntityId> anchors{entry.near};
  if (is_over_an_entity(*entry.root)) anchors.push_back(entry.root->holder);
  std::erase(anchors, EntityId::none);
  return anchors;
}

bool is_listed(const WindowStore::Name& name, const WindowStore::Entry& entry) {
  return name.first != everyone || !is_over_an_entity(*entry.root);
}

std::vector<Bundle> pack_widgets(const Catalog& catalog, const WindowStore::Entry& entry) {
  std::vector<Bundle> packed;
  const EncodedWindow messages = encode_window(*entry.root);
  each_widget(*entry.root, [&](const Widget& widget) {
    Bundle& one = packed.emplace_back();
    one.set(keys::message, messages.at(packed.size() - 1));
    if (widget.kind == Widget::Kind::item) one.set(keys::look, catalog.type(widget.type).name);
    if (widget.kind == Widget::Kind::image)
      one.set(keys::look, catalog.models[raw(widget.model)].name);
    if (const auto given = entry.given.find(widget.key); given != entry.given.end())
      one.set(keys::given, given->second);
  });
  return packed;
}

// Gives whether the content still has its type or model.
bool restore_look(const World& world, const std::string& name, Widget& widget) {
  const Catalog& catalog = world.resource<Catalog>();
  if (widget.kind == Widget::Kind::image) {
    const auto model = std::ranges::find(catalog.models, name, &Model::name);
    widget.model = static_cast<ModelId>(model - catalog.models.begin());
    return model != catalog.models.end();
  }
  if (widget.kind != Widget::Kind::item) return true;
  const auto type = std::ranges::find(catalog.types, name, &TypeLook::name);
  if (type == catalog.types.end()) return false;
  const double quantity = widget.state.number(catalog.key(Role::quantity));
  widget.type = static_cast<TypeId>(type - catalog.types.begin());
  widget.state =
      item_widget(world, widget.type, static_cast<int>(std::clamp(quantity, 1.0, any_count.max)))
          .state;
  return true;
}

std::optional<WindowStore::Entry> unpack_entry(const World& world, const Bundle& packed) {
  const auto widgets = packed.get<std::vector<Bundle>>(keys::widgets);
  EncodedWindow messages;
  for (const Bundle& widget : widgets) messages.push_back(widget.get<std::string>(keys::message));
  auto root = decode_window(messages);
  if (messages.empty() || !root) return std::nullopt;
  WindowStore::Entry entry{.near = packed.get<EntityId>(keys::near),
                           .shown_at = Tick{packed.get<std::int64_t>(keys::shown_at)},
                           .is_updated = packed.get<bool>(keys::is_updated),
                           .is_dismissed = packed.get<bool>(keys::is_dismissed)};
  bool is_whole = true;
  auto next = widgets.begin();
  each_widget(*root, [&](Widget& widget) {
    const Bundle& own = *next++;
    is_whole = restore_look(world, own.get<std::string>(keys::look), widget) && is_whole;
    if (own.find(keys::given) != nullptr)
      entry.given[widget.key] = own.get<std::string>(keys::given);
  });
  entry.root = std::make_shared<const Widget>(std::move(*root));
  const auto is_there = [&](EntityId id) { return world.alive(id) && id != the_world; };
  return is_whole && std::ranges::all_of(anchors_of(entry), is_there) ? std::optional(entry)
                                                                      : std::nullopt;
}

}  // namespace

WindowStore::Entry* WindowStore::find(const Name& name) {
  const auto found = entries_.find(name);
  return found != entries_.end() ? &found->second : nullptr;
}

const WindowStore::Entry* WindowStore::find(const Name& name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() ? &found->second : nullptr;
}

void WindowStore::put(const Name& name, Entry entry) {
  erase(name);
  entry.widgets = 0;
  each_widget(*entry.root, [&](const Widget& widget) {
    ++entry.widgets;
    if (widget.kind == Widget::Kind::item && widget.holder != EntityId::none)
      entry.has_live_items = true;
  });
  widgets_ += entry.widgets;
  is_listed(name, entry) ? void(listed_.insert(name)) : void(++over_entities_);
  for (const EntityId anchor : anchors_of(entry)) by_anchor_.emplace(anchor, name);
  if (entry.near != EntityId::none) with_near_.insert(name);
  entries_.emplace(name, std::move(entry));
}

void WindowStore::erase(const Name& name) {
  const auto node = entries_.extract(name);
  if (!node) return;
  widgets_ -= node.mapped().widgets;
  if (listed_.erase(node.key()) == 0) --over_entities_;
  for (const EntityId anchor : anchors_of(node.mapped())) by_anchor_.erase({anchor, node.key()});
  with_near_.erase(node.key());
}

std::vector<WindowStore::Name> WindowStore::names_for(EntityId viewer) const {
  std::vector<Name> names;
  for (auto at = listed_.lower_bound({viewer, ""}); at != listed_.end() && at->first == viewer;
       ++at)
    names.push_back(*at);
  return names;
}

std::vector<WindowStore::Name> WindowStore::names_at(EntityId anchor) const {
  std::vector<Name> names;
  for (auto at = by_anchor_.lower_bound({anchor, {}});
       at != by_anchor_.end() && at->first == anchor; ++at)
    names.push_back(at->second);
  return names;
}

std::vector<Bundle> pack_windows(const World& world) {
  std::vector<Bundle> packed;
  for (const auto& [name, entry] : world.resource<WindowStore>().all()) {
    Bundle& window = packed.emplace_back();
    window.set(keys::viewer, name.first);
    window.set(keys::name, name.second);
    window.set(keys::near, entry.near);
    window.set(keys::shown_at, std::int64_t{raw(entry.shown_at)});
    window.set(keys::is_updated, entry.is_updated);
    window.set(keys::is_dismissed, entry.is_dismissed);
    window.set(keys::widgets, pack_widgets(world.resource<Catalog>(), entry));
  }
  return packed;
}

void unpack_windows(World& world, const std::vector<Bundle>& packed) {
  for (const Bundle& window : packed) {
    const auto viewer = window.get<EntityId>(keys::viewer);
    auto entry = unpack_entry(world, window);
    if (!entry || !world.alive(viewer) || (viewer == everyone && entry->near != EntityId::none))
      continue;
    world.write_resource<WindowStore>().put({viewer, window.get<std::string>(keys::name)},
                                            std::move(*entry));
  }
}

}  // namespace patina
