#include "client/view/windows/inventory_windows.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

using Flow = Widget::Flow;
using CompartmentKind = Compartment::Kind;
using Style = Widget::Style;

constexpr std::size_t max_bags = 32;
constexpr std::size_t max_partners = 4;

Widget slots_widget(EntityId holder, std::size_t compartment) {
  return {.kind = Widget::Kind::slots, .holder = holder, .compartment = compartment};
}

std::string limit_text(const ItemView& items, EntityId holder, const Compartment& compartment) {
  std::string text;
  for (const std::string& tag : compartment.accepts)
    text += (text.empty() ? "For " : ", ") + in_plain_words(tag);
  if (compartment.max_weight == 0) return text;
  double kilograms = 0;
  for (const ItemPlacement& item : items.held_by(holder))
    kilograms += compartment.has(held(item.location)->slot) ? items.kilograms_of(item) : 0;
  return fmt::format("{}{}{} of {}", text, text.empty() ? "" : ": ", amount(kilograms),
                     amount(to_kilograms(compartment.max_weight), "kg"));
}

// Its gear in rows, and then each container with what that takes. `unnamed` is the caption of a
// container that has no label and comes after gear.
void add_compartments(const ItemView& items, EntityId holder, Widget& box,
                      std::string_view unnamed = "") {
  const std::span<const Compartment> all = items.compartments_of(holder);
  Widget gear = box_widget(Flow::grid);
  for (std::size_t number = 0; number < all.size(); ++number) {
    if (all[number].is_gear()) gear.children.push_back(slots_widget(holder, number));
  }
  const bool has_gear = !gear.children.empty();
  if (has_gear) box.children.push_back(std::move(gear));
  for (std::size_t number = 0; number < all.size(); ++number) {
    const Compartment& compartment = all[number];
    if (compartment.kind != CompartmentKind::container || compartment.slots == 0) continue;
    std::string caption = capitalised(in_plain_words(compartment.label));
    if (caption.empty() && has_gear) caption = unnamed;
    const std::string limit = limit_text(items, holder, compartment);
    caption += caption.empty() || limit.empty() ? limit : ". " + limit;
    if (!caption.empty()) box.children.push_back(text_widget(std::move(caption), Style::faint));
    box.children.push_back(slots_widget(holder, number));
  }
}

Widget sort_button(EntityId holder) { return button_widget("Sort", "sort", {"sort", {holder}}); }

void add_weight(const ViewContext& context, const ItemView& items, Widget& box) {
  const double limit = context.avatar.state.number(context.catalog.key(Role::weight_limit));
  const double load = items.kilograms_in(context.avatar.id);
  if (limit <= 0) {
    if (load > 0)
      box.children.push_back(text_widget("Carrying " + amount(load, "kg"), Style::faint));
    return;
  }
  box.children.push_back(text_widget(
      fmt::format("Carrying {} of {}", amount(load), amount(limit, "kg")), Style::faint));
  box.children.push_back({.kind = Widget::Kind::bar,
                          .style = load >= limit ? Style::bad : Style::plain,
                          .share = std::min(load / limit, 1.0)});
}

// What the interact key would take, which may be a bag to open.
void add_ground_item(const ViewContext& context, const ItemView& items, Widget& box) {
  const auto item = items.find(context.prompt != nullptr ? context.prompt->target : EntityId::none);
  if (!item || held(item->location) != nullptr || !items.look_of(*item).item) return;
  const Mirrored& entity = items.entity_of(*item);
  box.children.push_back(box_widget(Flow::row, {{.kind = Widget::Kind::item,
                                                 .type = entity.type,
                                                 .state = entity.state,
                                                 .holder = entity.id},
                                                text_widget("On the ground", Style::faint)}));
}

// The one who has asked comes first, and the others keep their order as they move.
void add_partners(const ViewContext& context, Widget& box) {
  const double own_range = context.catalog.type(context.avatar.type).trade_range;
  const auto asker = context.avatar.state.get<EntityId>(context.catalog.key(Role::trade_asker));
  const auto& own = std::get<Ground>(context.avatar.location);
  std::vector<std::tuple<bool, EntityId, const Mirrored*>> near;
  for (const auto& [id, other] : context.mirror.entities()) {
    const auto* ground = std::get_if<Ground>(&other.location);
    const double range = std::min(own_range, context.catalog.type(other.type).trade_range);
    if (ground != nullptr && range > 0 && id != context.avatar.id && ground->floor == own.floor &&
        distance(ground->at, own.at) <= range &&
        !other.state.get<bool>(context.catalog.key(Role::inert))) {
      near.emplace_back(id != asker, id, &other);
    }
  }
  std::ranges::sort(near);
  near.resize(std::min(near.size(), max_partners));
  for (const auto& [is_unasked, id, other] : near) {
    box.children.push_back(
        button_widget("Trade with " + context.title_of(*other), "trade", {"trade", {id}}));
    // Below the button, which must not move from under the cursor.
    if (!is_unasked)
      box.children.push_back(
          text_widget(context.title_of(*other) + " would like to trade.", Style::good));
  }
}

}  // namespace

Widget character_window(const ViewContext& context, const ItemView& items, bool offers_trade) {
  Widget root{.text = "Inventory"};
  add_compartments(items, context.avatar.id, root, "At hand");
  add_weight(context, items, root);
  add_ground_item(context, items, root);
  for (const auto& [label, verb] : context.catalog.shortcuts)
    root.children.push_back(button_widget(label, verb, {verb}));
  if (offers_trade) add_partners(context, root);
  return root;
}

std::optional<Widget> bags_window(const ViewContext& context, const ItemView& items) {
  std::vector<ItemPlacement> holders = items.belongings_of(context.avatar.id);
  std::erase_if(holders,
                [&](const ItemPlacement& item) { return items.compartments_of(item.id).empty(); });
  if (holders.empty()) return std::nullopt;
  // In an order that moving them does not change.
  std::ranges::sort(holders, {}, [&](const ItemPlacement& item) {
    return std::pair{!items.has_container(item.id), item.id};
  });
  holders.resize(std::min(holders.size(), max_bags));

  Widget root{.text = items.has_container(holders.front().id) ? "Bags" : "Attachments"};
  for (const ItemPlacement& holder : holders) {
    Widget heading = box_widget(
        Flow::row, {text_widget(context.label_of(items.entity_of(holder)), Style::heading)});
    if (items.has_container(holder.id)) heading.children.push_back(sort_button(holder.id));
    root.children.push_back(std::move(heading));
    add_compartments(items, holder.id, root);
  }
  return root;
}

std::optional<Widget> container_window(const ViewContext& context, const ItemView& items) {
  const Mirrored* storage = context.mirror.find(items.open_storage_of(context.avatar));
  if (storage == nullptr) return std::nullopt;
  const bool is_stash = context.catalog.type(storage->type).traits.is_stash;
  if (!is_stash && items.is_within(storage->id, context.avatar.id)) return std::nullopt;
  Widget root{.text = context.label_of(*storage)};
  const std::size_t count = items.held_by(storage->id).size();
  std::string caption =
      count == 0 ? "Empty" : fmt::format("{} item{}", count, count == 1 ? "" : "s");
  if (is_stash) caption += ". Only you can see inside.";
  root.children.push_back(box_widget(
      Flow::row, {text_widget(std::move(caption), Style::faint), sort_button(storage->id)}));
  add_compartments(items, storage->id, root);
  return root;
}

}  // namespace patina
