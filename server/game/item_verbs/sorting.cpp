// Tidying a container: like stacks are merged, and the largest items come first.

#include <algorithm>
#include <tuple>

#include "server/game/chests/access.hpp"
#include "server/game/item_verbs/item_verbs.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/transactions/stacks.hpp"

namespace patina {
namespace {

// A sort costs as much as all its moves, so a character may have this many items sorted a second.
constexpr double items_per_second = 1000;

struct SortPause {
  Tick until = Tick::never;

  static Fields fields() { return {field<&SortPause::until>(221, "sort_ready", Audience::server)}; }
};

// Alike stacks come to be next to each other, the fullest first.
std::vector<EntityId> in_order(const World& world, std::span<const EntityId> items) {
  std::vector<std::tuple<int, std::string_view, TypeId, std::uint64_t, int, EntityId>> keys;
  keys.reserve(items.size());
  for (const EntityId item : items) {
    const Item& part = *world.part<Item>(item);
    keys.emplace_back(-part.footprint.width * part.footprint.height, label_of(world, item),
                      world.type_of(item).id,
                      part.traits.stack > 1 ? hash_of(stacking_state(world, item)) : 0,
                      -quantity_of(world, item), item);
  }
  std::ranges::sort(keys);
  std::vector<EntityId> sorted;
  sorted.reserve(keys.size());
  for (const auto& key : keys) sorted.push_back(std::get<EntityId>(key));
  return sorted;
}

Result<> sort_compartment(Transaction& sorting, EntityId holder, const Compartment& compartment) {
  const World& world = sorting.world();
  const std::span<const EntityId> items = items_in(world, holder, compartment);
  const std::vector<EntityId> sorted = in_order(world, items);
  for (const EntityId item : std::vector(items.rbegin(), items.rend()))
    PATINA_TRY(sorting.set_down(item));

  std::vector<EntityId> kept;
  for (const EntityId item : sorted) {
    if (!kept.empty() && room_in_stack(world, kept.back()) > 0)
      std::ignore = sorting.merge(item, kept.back(), ItemTraits::max_stack);
    if (quantity_of(world, item) > 0) kept.push_back(item);
  }
  for (const EntityId item : kept) {
    const auto room = room_in(world, holder, compartment, *world.part<Item>(item));
    if (!room) return fail("it would not all fit in another order");
    PATINA_TRY(sorting.rearrange({item, Stored{{holder, room->first}}, false, room->second}));
  }
  return {};
}

Result<RequestValue> sort(World& world, EntityId who, std::span<const Argument> arguments) {
  const auto holder = accessible_holder(world, who, std::get<EntityId>(arguments[0]));
  PATINA_TRY(holder);
  if (world.has<SortPause>(who) && world.get<SortPause>(who).until > world.now())
    return fail("wait a moment before sorting again");
  const auto count = static_cast<double>(carried_by(world, *holder).size());
  const Capacity& capacity = *world.part<Capacity>(*holder);
  const auto sort_all = [&](Transaction& sorting) -> Result<> {
    for (const Compartment& compartment : capacity.compartments) {
      // The slots that hands choose from are the player's to arrange.
      if (compartment.kind == Compartment::Kind::container &&
          !(capacity.hands && compartment.name.empty())) {
        PATINA_TRY(sort_compartment(sorting, *holder, compartment));
      }
    }
    return {};
  };
  PATINA_TRY(transact(world, sort_all, name_in_ledger(world, who)));
  const Ticks pause = world.rate().ticks(count / items_per_second) - 1;
  if (pause > 0) world.write<SortPause>(who).until = world.now() + pause;
  return {};
}

}  // namespace

void add_sorting(Setup& setup) {
  setup.world.declare<SortPause>(is_not_the_world);
  add_verb(setup, {"sort", {{"HOLDER"}}, sort});
}

}  // namespace patina
