#include "client/bot/item_bot.hpp"

#include <algorithm>

#include "client/core/items/item_plans.hpp"

namespace patina {
namespace {

using Kind = Compartment::Kind;

constexpr double requests_a_second = 2;
constexpr double near_metres = 2;

void find_choices(const Widget& widget, std::vector<const Widget*>& buttons,
                  std::string& drop_verb) {
  if (widget.kind == Widget::Kind::button && widget.enabled) buttons.push_back(&widget);
  if (!widget.drop_verb.empty()) drop_verb = widget.drop_verb;
  for (const Widget& child : widget.children) find_choices(child, buttons, drop_verb);
}

}  // namespace

bool is_goods(const TypeLook& type) {
  return type.traits.stack > 1 || !type.traits.worn_on.empty() || !type.traits.tags.empty();
}

std::optional<Request> ItemBot::decide(const Client& client) {
  if (client.state() != Client::State::playing) return std::nullopt;
  if (std::exchange(catalog_, client.new_catalogs()) != client.new_catalogs())
    has_goods_ = std::ranges::any_of(client.catalog().types, is_goods);
  if (!has_goods_ || !random_.chance(requests_a_second * client.rate().seconds(1)))
    return std::nullopt;
  const Mirrored* self = client.mirror().find(client.avatar());
  if (self == nullptr || self->state.get<bool>(client.catalog().key(Role::inert)))
    return std::nullopt;

  const ItemView items(client.catalog(), client.mirror());
  if (!client.windows().empty()) return use_window(client, items);
  if (auto request = use_container(items, *self)) return request;
  if (auto request = tidy(items, self->id)) return request;
  return look_around(client, *self);
}

// It prefers the first button, which in a trade is the one that accepts.
std::optional<Request> ItemBot::use_window(const Client& client, const ItemView& items) {
  const auto& [name, root] = *client.windows().rbegin();
  std::vector<const Widget*> buttons;
  std::string drop_verb;
  find_choices(root, buttons, drop_verb);
  const std::vector<ItemPlacement> own = items.belongings_of(client.avatar());
  if (buttons.empty() || random_.chance(drop_verb.empty() ? 0.3 : 0.02))
    return Request{"dismiss", {name}};
  if (drop_verb.empty())
    return Request{"click", {name, buttons[random_.below(buttons.size())]->key}};
  if (!own.empty() && random_.chance(0.2))
    return Request{drop_verb, {own[random_.below(own.size())].id}};
  if (buttons.size() == 1) return std::nullopt;
  return Request{"click", {name, buttons.front()->key}};
}

std::optional<Request> ItemBot::use_container(const ItemView& items, const Mirrored& self) {
  const EntityId storage = items.open_storage_of(self);
  if (storage == EntityId::none) return std::nullopt;
  const bool takes = random_.chance(0.7);
  const auto choices = takes ? items.held_by(storage) : items.belongings_of(self.id);
  if (choices.empty() || random_.chance(0.2)) return Request{"close"};
  const ItemPlacement& item = choices[random_.below(choices.size())];
  return plan_stow(items, item, item.quantity, takes ? self.id : storage).request;
}

std::optional<Request> ItemBot::tidy(const ItemView& items, EntityId self) {
  const std::vector<ItemPlacement> own = items.belongings_of(self);
  for (const ItemPlacement& item : own) {
    const Compartment* from = items.compartment_of(item);
    if (from == nullptr || from->is_gear() || random_.chance(0.3)) continue;
    if (items.first_fit(item, self, Kind::equipment)) return plan_wear(items, item, self).request;
    for (const ItemPlacement& other : own) {
      if (items.first_fit(item, other.id, Kind::mount) ||
          (item.quantity <= other.quantity && may_merge(items, item, other))) {
        return plan_onto(items, item, item.quantity, other).request;
      }
    }
    // That leaves its slots for what it can use.
    if (holder_of(item.location) != self || items.look_of(item).use) continue;
    if (auto plan = plan_stow(items, item, item.quantity, self); !plan.outcome.empty())
      return plan.request;
  }
  if (own.empty() || !random_.chance(0.15)) return std::nullopt;
  const ItemPlacement& item = own[random_.below(own.size())];
  const int half = (item.quantity + 1) / 2;
  return (item.quantity > 1 && random_.chance(0.5) ? plan_split(items, item, half)
                                                   : plan_drop(item, half))
      .request;
}

// It passes over the whole mirror, so it is rare.
std::optional<Request> ItemBot::look_around(const Client& client, const Mirrored& self) {
  const Catalog& catalog = client.catalog();
  if (const auto asker = self.state.get<EntityId>(catalog.key(Role::trade_asker));
      asker != EntityId::none)
    return random_.chance(0.8) ? Request{"trade", {asker}} : Request{"decline"};
  if (!catalog.shortcuts.empty() && random_.chance(0.1))
    return Request{catalog.shortcuts[random_.below(catalog.shortcuts.size())].verb};
  if (!random_.chance(0.3)) return std::nullopt;

  const Vec2 at = client.drawn(self).at;
  const Mirrored* chosen = nullptr;
  for (const auto& [id, entity] : client.mirror().entities()) {
    const auto* ground = std::get_if<Ground>(&entity.location);
    const TypeLook& look = catalog.type(entity.type);
    const bool opens = !look.verb.empty() && (look.slots > 0 || look.storage);
    if (ground != nullptr && id != self.id && (opens || entity.type == self.type) &&
        distance(ground->at, at) < near_metres && (chosen == nullptr || id < chosen->id)) {
      chosen = &entity;
    }
  }
  if (chosen == nullptr) return std::nullopt;
  return Request{chosen->type == self.type ? "trade" : "open", {chosen->id}};
}

}  // namespace patina
