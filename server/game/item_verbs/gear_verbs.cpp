// Wearing an item, and attaching one to another.

#include "server/game/chests/access.hpp"
#include "server/game/item_verbs/item_verbs.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

// The first that is free, or else the first.
std::optional<Held> gear_slot_for(const World& world, EntityId host, Compartment::Kind kind,
                                  const ItemTraits& item) {
  const auto* capacity = world.part<Capacity>(host);
  if (capacity == nullptr) return std::nullopt;
  std::optional<Held> taken;
  for (const Compartment& slot : capacity->compartments) {
    if (slot.kind != kind || !slot.takes(item)) continue;
    if (item_in_slot(world, host, slot.first) == EntityId::none) return Held{host, slot.first};
    if (!taken) taken = Held{host, slot.first};
  }
  return taken;
}

// What was in the slot goes where the item came from, or else wherever its owner has room.
Result<RequestValue> fit(const ItemRequest& request, Held slot) {
  const auto& [transaction, world, who, arguments] = request;
  const EntityId stack = request.entity(0);
  const Compartment* from = compartment_of(world, stack);
  if (from != nullptr && from->is_gear() && holding_of(world, stack).holder == slot.holder)
    return fail("it is already there");

  Move back = present_place(world, stack);
  back.item = item_in_slot(world, slot.holder, slot.slot);
  const auto one = request.some_of(stack, 1);
  PATINA_TRY(one);
  if (back.item != EntityId::none) PATINA_TRY(transaction.set_down(back.item));
  PATINA_TRY(transaction.move({*one, Stored{slot}}));
  if (back.item != EntityId::none && !transaction.move(back))
    PATINA_TRY(stow(transaction, back.item, who, {TopUp::last}));
  return *one;
}

Result<RequestValue> wear(const ItemRequest& request) {
  const EntityId item = request.entity(0);
  const ItemTraits& traits = request.world.part<Item>(item)->traits;
  if (traits.worn_on.empty()) return fail("{} cannot be worn", label_of(request.world, item));
  const auto slot = gear_slot_for(request.world, request.who, Compartment::Kind::equipment, traits);
  if (!slot) return fail("you have nowhere to wear {}", label_of(request.world, item));
  return fit(request, *slot);
}

Result<RequestValue> attach(const ItemRequest& request) {
  const World& world = request.world;
  const EntityId item = request.entity(0);
  const EntityId host = request.entity(1);
  if (!accessible_holder(world, request.who, host))
    PATINA_TRY(check_access(world, request.who, host));
  const auto slot =
      gear_slot_for(world, host, Compartment::Kind::mount, world.part<Item>(item)->traits);
  if (!slot) return fail("{} does not fit on {}", label_of(world, item), label_of(world, host));
  return fit(request, *slot);
}

}  // namespace

void add_gear_verbs(Setup& setup) {
  add_item_verb(setup, "wear", {{"ITEM"}}, wear);
  add_item_verb(setup, "attach", {{"ITEM"}, {"HOST"}}, attach);
}

}  // namespace patina
