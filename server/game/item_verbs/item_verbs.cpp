#include "server/game/item_verbs/item_verbs.hpp"

#include "server/game/chests/access.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/space/space.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

Result<RequestValue> as_value(const Result<EntityId>& id) {
  return id.map([](EntityId made) { return RequestValue(made); });
}

Result<RequestValue> put_into(const ItemRequest& request, TopUp top_up) {
  const auto& [transaction, world, who, arguments] = request;
  const EntityId item = request.entity(0);
  const auto holder = accessible_holder(world, who, request.entity(1));
  PATINA_TRY(holder);
  const Compartment* from = compartment_of(world, item);
  const bool is_there =
      from != nullptr && !from->is_gear() && holding_of(world, item).holder == *holder;
  const auto some = request.some_of(item, request.number(2));
  PATINA_TRY(some);
  if (is_there && *some == item) return fail("it is already there");

  // What is taken out of a worn bag must not overflow back into it.
  const bool overflows = compartment_around(world, item, *holder) == nullptr ||
                         !is_belonging(world, who, item) || from->is_gear();
  if (is_there) top_up = TopUp::never;
  if (from == nullptr) top_up = TopUp::first;
  return as_value(stow(transaction, *some, *holder,
                       {top_up, overflows, top_up == TopUp::first && !request.number(2)}));
}

Result<RequestValue> place_in_slot(const ItemRequest& request) {
  const auto& [transaction, world, who, arguments] = request;
  const auto slot = static_cast<Slot>(*request.number(2) - 1);
  const Compartment* compartment = compartment_at(world, Stored{{request.entity(1), slot}});
  // A mount is in reach wherever its host is.
  const bool is_mount = compartment != nullptr && compartment->kind == Compartment::Kind::mount &&
                        check_access(world, who, request.entity(1));
  const auto holder =
      is_mount ? request.entity(1) : accessible_holder(world, who, request.entity(1));
  PATINA_TRY(holder);
  const Held to{*holder, slot};
  if (compartment_at(world, Stored{to}) == nullptr)
    return fail("{} has no slot {}", label_of(world, *holder), *request.number(2));
  const bool stays =
      compartment_of(world, request.entity(0)) == compartment_at(world, Stored{to}) &&
      holder_of(world.get<Place>(request.entity(0)).location) == *holder;
  const auto some = request.some_of(request.entity(0), request.number(4));
  PATINA_TRY(some);
  const Move move{*some, location_at(world, to, *some), false, request.number(3) == 1};
  PATINA_TRY(stays ? transaction.rearrange(move) : transaction.move(move));
  return *some;
}

Result<RequestValue> swap_places(const ItemRequest& request) {
  const auto& [transaction, world, who, arguments] = request;
  const EntityId one = request.entity(0);
  const EntityId other = request.entity(1);
  PATINA_TRY(check_access(world, who, other));
  if (one == other) return fail("it is already there");
  Move first = present_place(world, one);
  Move second = present_place(world, other);
  std::swap(first.to, second.to);
  const bool stays = compartment_of(world, one) == compartment_of(world, other) &&
                     holder_of(first.to) == holder_of(second.to);
  PATINA_TRY(transaction.set_down(one));
  PATINA_TRY(transaction.set_down(other));
  for (const Move& move : {first, second})
    PATINA_TRY(stays ? transaction.rearrange(move) : transaction.move(move));
  return {};
}

Result<RequestValue> drop(const ItemRequest& request) {
  const auto& [transaction, world, who, arguments] = request;
  if (on_ground(world, request.entity(0)) != nullptr) return fail("it is already on the ground");
  const auto some = request.some_of(request.entity(0), request.number(1));
  PATINA_TRY(some);
  PATINA_TRY(transaction.move({*some, whereabouts(world, who)}));
  return *some;
}

// The part goes beside the stack, or else wherever the stack's holder or its owner has room.
Result<RequestValue> split(const ItemRequest& request) {
  const auto& [transaction, world, who, arguments] = request;
  const EntityId stack = request.entity(0);
  const auto part = transaction.split(stack, *request.number(1));
  const Compartment* compartment = compartment_of(world, stack);
  if (!part || compartment == nullptr) return as_value(part);

  const EntityId holder = holding_of(world, stack).holder;
  if (const auto room = room_in(world, holder, *compartment, *world.part<Item>(stack))) {
    const Location to = location_at(world, {holder, room->first}, *part);
    if (transaction.rearrange({*part, to, false, room->second})) return *part;
  }
  if (stow(transaction, *part, holder, {TopUp::never})) return *part;
  return as_value(stow(transaction, *part, who, {TopUp::never}));
}

Result<RequestValue> merge(const ItemRequest& request) {
  PATINA_TRY(check_access(request.world, request.who, request.entity(1)));
  PATINA_TRY(request.transaction.merge(request.entity(0), request.entity(1),
                                       request.number(2).value_or(ItemTraits::max_stack)));
  return request.entity(1);
}

// What comes into the hands from another slot or a bag takes as long as a change of slots.
void delay_hands(World& world, EntityId who, EntityId was_in_hands, bool was_on_ground) {
  const EntityId in_hands = equipped_by(world, who);
  if (in_hands == EntityId::none || in_hands == was_in_hands || was_on_ground) return;
  world.later([who](World& settled) {
    if (settled.has<Hands>(who))
      settled.write<Hands>(who).ready = settled.now() + swap_ticks(settled, who);
  });
}

}  // namespace

Result<EntityId> ItemRequest::some_of(EntityId stack, std::optional<int> count) const {
  const int quantity = quantity_of(world, stack);
  if (count.value_or(quantity) == quantity) return stack;
  if (*count > quantity) return fail("there are only {} of {}", quantity, label_of(world, stack));
  return transaction.split(stack, *count);
}

void add_item_verb(Setup& setup, std::string name, std::vector<Verb::Parameter> parameters,
                   ItemVerb verb) {
  const auto apply = [verb](World& world, EntityId who,
                            std::span<const Argument> arguments) -> Result<RequestValue> {
    const auto item = std::get<EntityId>(arguments[0]);
    PATINA_TRY(check_access(world, who, item));
    const EntityId was_in_hands = equipped_by(world, who);
    const bool was_on_ground = on_ground(world, item) != nullptr;
    Result<RequestValue> outcome;
    const auto operations = [&](Transaction& transaction) -> Result<> {
      outcome = verb({transaction, world, who, arguments});
      PATINA_TRY(outcome);
      return {};
    };
    PATINA_TRY(transact(world, operations, name_in_ledger(world, who)));
    delay_hands(world, who, was_in_hands, was_on_ground);
    if (const auto* moved = *outcome ? std::get_if<EntityId>(&**outcome) : nullptr)
      leave_behind(world, who, *moved);
    return outcome;
  };
  add_verb(setup, {std::move(name), std::move(parameters), apply});
}

void add_item_verbs(Setup& setup) {
  constexpr Range counts{1, ItemTraits::max_stack};
  const Verb::Parameter item{"ITEM"};
  const Verb::Parameter holder{"HOLDER"};
  const Verb::Parameter count{"COUNT", ArgumentKind::whole, counts, true};
  add_item_verb(setup, "move", {item, holder, count},
                [](const ItemRequest& request) { return put_into(request, TopUp::last); });
  add_item_verb(setup, "stow", {item, holder, count},
                [](const ItemRequest& request) { return put_into(request, TopUp::first); });
  add_item_verb(setup, "place",
                {item,
                 holder,
                 {"SLOT", ArgumentKind::whole, {1, std::numeric_limits<Slot>::max()}},
                 {"ROTATED", ArgumentKind::whole, {0, 1}, true},
                 count},
                place_in_slot);
  add_item_verb(setup, "swap", {item, {"OTHER"}}, swap_places);
  add_item_verb(setup, "drop", {item, count}, drop);
  // The split itself says which counts its stack allows.
  add_item_verb(setup, "split", {item, {"COUNT", ArgumentKind::whole, {-counts.max, counts.max}}},
                split);
  add_item_verb(setup, "merge", {item, {"INTO"}, count}, merge);
  add_gear_verbs(setup);
  add_sorting(setup);
}

}  // namespace patina
