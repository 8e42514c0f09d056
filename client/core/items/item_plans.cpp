#include "client/core/items/item_plans.hpp"

#include <algorithm>

namespace patina {
namespace {

using Kind = Compartment::Kind;

std::vector<ItemPlacement> moved(ItemPlacement item, int count, const Location& to, bool rotated) {
  if (count == item.quantity) return {{item.id, to, rotated, count, item.like}};
  item.quantity -= count;
  return {item, {EntityId::none, to, rotated, count, item.like}};
}

PlannedRequest plan_merge(const ItemView& view, ItemPlacement item, int count, ItemPlacement into) {
  count = std::min(count, view.look_of(into).traits.stack - into.quantity);
  item.quantity -= count;
  into.quantity += count;
  return {{"merge", {item.id, into.id, std::int64_t{count}}}, {item, into}};
}

// Without what tells one stack of a kind from another.
Bundle kind_of(const ItemView& view, const ItemPlacement& item) {
  Bundle state = view.entity_of(item).state;
  for (const Role role : {Role::quantity, Role::rotated, Role::name, Role::used, Role::ready})
    state.erase(view.catalog().key(role));
  if (const auto& countdown = view.look_of(item).countdown) state.erase(countdown->start);
  return state;
}

PlannedRequest plan_gear(const ItemView& view, const ItemPlacement& item, Request request,
                         EntityId host, Kind kind) {
  const auto fit = view.first_fit(item, host, kind);
  if (fit) return {std::move(request), moved(item, 1, Stored{fit->place}, false)};
  for (const ItemPlacement& other : view.held_by(host)) {
    const Compartment* slot = view.compartment_of(other);
    if (slot != nullptr && slot->kind == kind && slot->takes(view.look_of(item).traits) &&
        item.quantity == 1 && other.id != item.id) {
      return {std::move(request),
              {{item.id, other.location, false, 1, item.like},
               {other.id, item.location, item.rotated, other.quantity, other.like}}};
    }
  }
  return {std::move(request)};
}

}  // namespace

bool has_slot_for(const ItemView& view, const ItemPlacement& item, EntityId holder, Kind kind) {
  return holder != item.id &&
         std::ranges::any_of(view.compartments_of(holder), [&](const Compartment& compartment) {
           return compartment.kind == kind && compartment.slots > 0 &&
                  compartment.takes(view.look_of(item).traits);
         });
}

bool may_merge(const ItemView& view, const ItemPlacement& item, const ItemPlacement& into) {
  const Compartment* compartment = view.compartment_of(into);
  return item.id != into.id && into.id != EntityId::none &&
         view.entity_of(item).type == view.entity_of(into).type &&
         into.quantity < view.look_of(into).traits.stack &&
         (compartment == nullptr || !compartment->is_gear()) &&
         kind_of(view, item) == kind_of(view, into);
}

PlannedRequest plan_place(const ItemView& view, const ItemPlacement& item, int count, Fit fit) {
  const auto [holder, slot] = fit.place;
  const Compartment* compartment = compartment_at(view.compartments_of(holder), slot);
  const auto [width, height] = view.look_of(item).footprint;
  if (compartment != nullptr && compartment->is_gear()) count = 1;
  if (compartment == nullptr || compartment->columns == 0 || width == height) fit.rotated = false;
  PlannedRequest plan{{"place",
                       {item.id, holder, std::int64_t{slot + 1}, std::int64_t{fit.rotated ? 1 : 0},
                        std::int64_t{count}}}};
  if (view.fits(item, fit, count == item.quantity))
    plan.outcome = moved(item, count, Stored{fit.place}, fit.rotated);
  return plan;
}

PlannedRequest plan_stow(const ItemView& view, const ItemPlacement& item, int count,
                         EntityId holder) {
  std::vector<EntityId> holders{holder};
  const Compartment* from = view.compartment_of(item);
  for (const ItemPlacement& gear : view.held_by(holder)) {
    const Compartment* slot = view.compartment_of(gear);
    if (slot != nullptr && slot->is_gear() && gear.id != holder_of(item.location))
      holders.push_back(gear.id);
  }
  if (from != nullptr && !from->is_gear() && holder_of(item.location) == holder)
    holders.erase(holders.begin());

  for (const EntityId in : holders) {
    for (const ItemPlacement& stack : view.held_by(in)) {
      if (may_merge(view, item, stack) &&
          stack.quantity + count <= view.look_of(stack).traits.stack)
        return plan_merge(view, item, count, stack);
    }
  }
  for (const EntityId in : holders) {
    if (const auto fit = view.first_fit(item, in, Kind::container))
      return plan_place(view, item, count, *fit);
  }
  PlannedRequest plan{{"stow", {item.id, holder}}};
  if (count < item.quantity) plan.request.arguments.emplace_back(std::int64_t{count});
  return plan;
}

PlannedRequest plan_onto(const ItemView& view, const ItemPlacement& item, int count,
                         const ItemPlacement& other) {
  if (may_merge(view, item, other)) return plan_merge(view, item, count, other);
  if (has_slot_for(view, item, other.id, Kind::mount)) return plan_attach(view, item, other.id);
  const Compartment* slot = view.compartment_of(other);
  const bool replaces_gear =
      slot != nullptr && slot->is_gear() && slot->takes(view.look_of(item).traits);
  if (replaces_gear && slot->kind == Kind::equipment && item.quantity > 1)
    return plan_wear(view, item, holder_of(other.location));
  if (!replaces_gear && has_slot_for(view, item, other.id, Kind::container))
    return plan_stow(view, item, count, other.id);
  // The server says why these two do not stack.
  if (count < item.quantity) return {{"merge", {item.id, other.id, std::int64_t{count}}}};

  PlannedRequest plan{{"swap", {item.id, other.id}}};
  const auto takes = [&](const Compartment* in, const ItemPlacement& one) {
    return in == nullptr || in->takes(view.look_of(one).traits);
  };
  if (takes(slot, item) && takes(view.compartment_of(item), other)) {
    plan.outcome = {item, other};
    std::swap(plan.outcome[0].location, plan.outcome[1].location);
  }
  return plan;
}

PlannedRequest plan_wear(const ItemView& view, const ItemPlacement& item, EntityId wearer) {
  return plan_gear(view, item, {"wear", {item.id}}, wearer, Kind::equipment);
}

PlannedRequest plan_attach(const ItemView& view, const ItemPlacement& item, EntityId host) {
  return plan_gear(view, item, {"attach", {item.id, host}}, host, Kind::mount);
}

PlannedRequest plan_split(const ItemView& view, const ItemPlacement& item, int count) {
  if (const auto fit = view.first_fit(item, holder_of(item.location), Kind::container))
    return plan_place(view, item, count, *fit);
  return {{"split", {item.id, std::int64_t{count}}}};
}

PlannedRequest plan_drop(const ItemPlacement& item, int count) {
  return {{"drop", {item.id, std::int64_t{count}}}, moved(item, count, Ground{}, false)};
}

}  // namespace patina
