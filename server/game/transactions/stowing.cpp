#include "server/game/transactions/stowing.hpp"

#include <algorithm>

#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/items/weight.hpp"
#include "server/game/space/space.hpp"
#include "server/game/transactions/stacks.hpp"

namespace patina {
namespace {

// One container of one holder.
struct Container {
  EntityId holder{};
  const Compartment* compartment = nullptr;

  [[nodiscard]] Held first() const { return {holder, compartment->first}; }
};

// Tries them in the order in which they are filled.
template <class Test>
bool any_container(const World& world, EntityId holder, bool overflows, const Test& test) {
  const auto* capacity = world.part<Capacity>(holder);
  if (capacity == nullptr) return false;
  for (const Compartment& compartment : capacity->compartments) {
    if (compartment.kind == Compartment::Kind::container && compartment.slots > 0 &&
        test(Container{holder, &compartment})) {
      return true;
    }
  }
  for (const Compartment& compartment : capacity->compartments) {
    if (!overflows || !compartment.is_gear()) continue;
    for (const EntityId gear : items_in(world, holder, compartment)) {
      if (any_container(world, gear, true, test)) return true;
    }
  }
  return false;
}

std::vector<Container> containers_of(const World& world, EntityId holder, bool overflows) {
  std::vector<Container> found;
  any_container(world, holder, overflows, [&](const Container& container) {
    found.push_back(container);
    return false;
  });
  return found;
}

// It does not look at weight. `item` may be none, for one that is yet to be made.
std::optional<Move> free_place(const World& world, const Container& container, const Item& part,
                               EntityId item) {
  const auto [holder, compartment] = container;
  if (compartment->name.empty() && world.has<Hands>(holder)) {
    const auto to = destination_for(world, holder, part, item);
    return to ? std::optional(Move{item, *to}) : std::nullopt;
  }
  const auto room = room_in(world, holder, *compartment, part, item);
  if (!room) return std::nullopt;
  return Move{item, Stored{{holder, room->first}}, false, room->second};
}

class Stowing {
 public:
  Stowing(Transaction& transaction, EntityId item, EntityId holder, bool overflows)
      : transaction_(transaction),
        world_(transaction.world()),
        item_(item),
        holder_(holder),
        part_(*world_.part<Item>(item)),
        containers_(containers_of(world_, holder, overflows)) {}

  // Each of these gives whether all of the item has gone in.
  bool top_up() {
    if (part_.traits.stack == 1) return false;
    const TypeId type = world_.type_of(item_).id;
    for (const auto& [holder, compartment] : containers_) {
      const std::span<const EntityId> items = items_in(world_, holder, *compartment);
      for (const EntityId stack : std::vector(items.begin(), items.end())) {
        if (world_.type_of(stack).id != type || room_in_stack(world_, stack) == 0 ||
            !transaction_.merge(item_, stack, ItemTraits::max_stack)) {
          continue;
        }
        last_ = stack;
        if (quantity_of(world_, item_) == 0) return true;
      }
    }
    return false;
  }

  bool place_whole() {
    return std::ranges::any_of(containers_, [&](const Container& container) {
      const auto move = place_in(container);
      const Result<> moved = move ? transaction_.move(*move) : Result<>();
      if (!moved) refusal_ = moved.error();
      if (move && moved) last_ = item_;
      return move && moved;
    });
  }

  // As many as each limit of weight leaves room for.
  bool place_in_parts() {
    // What holds things cannot be split, and weighs more than its type says.
    if (part_.traits.weight == 0 || !carried_by(world_, item_).empty()) return false;
    for (const Container& container : containers_) {
      auto move = place_in(container);
      if (!move || !check_fit(world_, *move)) continue;
      const Milligrams count =
          weight_allowed(world_, container.first(), item_) / part_.traits.weight;
      if (count == 0) continue;
      const bool is_all = count >= quantity_of(world_, item_);
      const auto some = is_all ? item_ : transaction_.split(item_, static_cast<int>(count));
      if (!some) continue;
      move->item = *some;
      if (!transaction_.rearrange(*move)) continue;
      last_ = *some;
      if (is_all) return true;
    }
    return false;
  }

  [[nodiscard]] EntityId last() const { return last_; }

  [[nodiscard]] std::string refusal() const {
    if (!refusal_.empty()) return refusal_;
    if (carry_rival(world_, holder_, part_, item_) != EntityId::none)
      return fmt::format("only {} of those can be carried at once", part_.carry_limit);
    const auto takes_it = [&](const Container& in) { return in.compartment->takes(part_.traits); };
    if (std::ranges::none_of(containers_, takes_it))
      return fmt::format("{} does not go there", label_of(world_, item_));
    return fmt::format("there is no room for {}", label_of(world_, item_));
  }

 private:
  // Overflowing into a bag is no way round a carry group.
  [[nodiscard]] std::optional<Move> place_in(const Container& container) const {
    if (carry_rival(world_, holder_, part_, item_) != EntityId::none) return std::nullopt;
    return free_place(world_, container, part_, item_);
  }

  Transaction& transaction_;
  const World& world_;
  EntityId item_;
  EntityId holder_;
  const Item& part_;
  std::vector<Container> containers_;
  EntityId last_{};
  std::string refusal_;
};

}  // namespace

Result<EntityId> stow(Transaction& transaction, EntityId item, EntityId holder, StowRules rules) {
  PATINA_TRY(transaction.check_item(item));
  PATINA_TRY(check_nesting(transaction.world(), item, holder));
  Stowing stowing(transaction, item, holder, rules.overflows);
  const bool is_done =
      (rules.top_up == TopUp::first && stowing.top_up()) || stowing.place_whole() ||
      (rules.top_up == TopUp::last && (stowing.top_up() || stowing.place_whole())) ||
      (rules.top_up != TopUp::never && stowing.place_in_parts());
  if (is_done || (rules.partly && stowing.last() != EntityId::none)) return stowing.last();
  return tl::unexpected(stowing.refusal());
}

bool has_room_for(const World& world, EntityId holder, const Type& type) {
  const Item& part = *type.part<Item>();
  const bool has_rival = carry_rival(world, holder, part) != EntityId::none;
  return any_container(world, holder, true, [&](const Container& container) {
    if (part.traits.weight > 0 && part.traits.weight > weight_allowed(world, container.first()))
      return false;
    if (!has_rival && free_place(world, container, part, EntityId::none)) return true;
    const auto is_short = [&](EntityId stack) {
      return world.type_of(stack).id == type.id && room_in_stack(world, stack) > 0;
    };
    return part.traits.stack > 1 &&
           std::ranges::any_of(items_in(world, container.holder, *container.compartment), is_short);
  });
}

bool may_have_room(const World& world, EntityId holder) {
  const Capacity& capacity = *world.part<Capacity>(holder);
  return !capacity.is_plain || std::ssize(carried_by(world, holder)) < capacity.slots;
}

Result<> give(Transaction& transaction, EntityId holder, TypeId type, int quantity) {
  const World& world = transaction.world();
  const auto* part = world.type(type).part<Item>();
  if (part == nullptr) return fail("{} is not an item", world.type(type).name);
  const int stack = part->traits.stack;
  if (quantity < 1 || (quantity - 1) / stack >= max_given_stacks)
    return fail("{} is out of range: give 1 to {} stacks", quantity, max_given_stacks);
  for (; quantity > 0; quantity -= stack) {
    const auto item =
        transaction.create(type, std::min(quantity, stack), whereabouts(world, holder));
    PATINA_TRY(item);
    PATINA_TRY(stow(transaction, *item, holder));
  }
  return {};
}

std::vector<EntityId> spare_stacks(const World& world, EntityId holder, TypeId type) {
  std::vector<EntityId> stacks = stored_within(world, holder);
  std::erase_if(stacks, [&](EntityId item) {
    return world.type_of(item).id != type || !carried_by(world, item).empty();
  });
  std::ranges::stable_sort(stacks, {}, [&](EntityId item) { return quantity_of(world, item); });
  return stacks;
}

std::int64_t count_spare(const World& world, EntityId holder, TypeId type) {
  std::int64_t count = 0;
  for (const EntityId stack : spare_stacks(world, holder, type)) count += quantity_of(world, stack);
  return count;
}

Result<> check_spare(const World& world, EntityId holder, TypeId type, int quantity) {
  const std::int64_t count = count_spare(world, holder, type);
  if (count >= quantity) return {};
  return fail("you need {} {}, and have {}", quantity, label_of(world, type), count);
}

Result<> take(Transaction& transaction, EntityId holder, TypeId type, int quantity) {
  const World& world = transaction.world();
  PATINA_TRY(check_spare(world, holder, type, quantity));
  for (const EntityId stack : spare_stacks(world, holder, type)) {
    if (quantity <= 0) break;
    const int count = std::min(quantity, quantity_of(world, stack));
    PATINA_TRY(transaction.destroy(stack, count));
    quantity -= count;
  }
  return {};
}

EntityId find_belonging(const World& world, EntityId holder, TypeId type) {
  for (const EntityId item : belongings_of(world, holder)) {
    const EntityId found =
        world.type_of(item).id == type ? item : find_belonging(world, item, type);
    if (found != EntityId::none) return found;
  }
  return EntityId::none;
}

}  // namespace patina
