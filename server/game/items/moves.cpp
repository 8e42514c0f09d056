#include "server/game/items/moves.hpp"

#include <array>

#include "server/game/items/occupancy.hpp"

namespace patina {
namespace {

int depth_within(const World& world, EntityId container) {
  int deepest = 0;
  for (const EntityId item : carried_by(world, container)) {
    deepest = std::max(deepest, 1 + depth_within(world, item));
  }
  return deepest;
}

Result<> check_nesting(const World& world, EntityId item, EntityId holder) {
  int depth = depth_within(world, item);
  for (; holder != EntityId::none; holder = holder_of(world.get<Place>(holder).location)) {
    if (holder == item) return fail("{} cannot be put inside itself", raw(item));
    ++depth;
  }
  if (depth <= Capacity::max_depth) return {};
  return fail("containers nest at most {} deep", Capacity::max_depth);
}

Result<> check(const World& world, const Move& move) {
  const Held* place = held(move.to);
  if (place == nullptr) return check_ground(world.resource<TileMap>(), std::get<Ground>(move.to));

  const Item& item = *world.part<Item>(move.item);
  if (!fits(world, *place, item, move.item)) {
    return fail("{} has no room in slot {}", raw(place->holder), place->slot + 1);
  }
  if (carry_rival(world, place->holder, item, move.item) != EntityId::none) {
    return fail("{} can carry only {} of the group '{}'", raw(place->holder), item.carry_limit,
                item.carry_group);
  }
  if (std::holds_alternative<Equipped>(move.to)) {
    const EntityId in_hands = equipped_by(world, place->holder);
    if (!world.part<Capacity>(place->holder)->hands ||
        (in_hands != EntityId::none && in_hands != move.item)) {
      return fail("{} has no free hands", raw(place->holder));
    }
  }
  return check_nesting(world, move.item, place->holder);
}

// The first in the inventory whose slot is not below this one.
auto from_slot(const World& world, Inventory& inventory, Slot slot) {
  return std::ranges::lower_bound(inventory.items, slot, {},
                                  [&](EntityId item) { return holding_of(world, item).slot; });
}

// Marks an item's cells as in use or as free, if its holder has a grid.
void mark_cells(const World& world, Inventory& inventory, EntityId item, bool in_use) {
  const Held place = holding_of(world, item);
  const Capacity& capacity = *world.part<Capacity>(place.holder);
  if (capacity.columns == 0) return;
  Occupancy cells(capacity, inventory.covered);
  const Footprint size = world.part<Item>(item)->footprint;
  in_use ? cells.cover(place.slot, size) : cells.uncover(place.slot, size);
  inventory.covered.assign(cells.rows().begin(), cells.rows().end());
}

void unlink(World& world, EntityId item) {
  const auto* place = world.find<Place>(item);
  if (place == nullptr || held(place->location) == nullptr) return;
  auto& inventory = world.write<Inventory>(holder_of(place->location));
  const auto listed = from_slot(world, inventory, held(place->location)->slot);
  PATINA_ASSERT(listed != inventory.items.end() && *listed == item);
  inventory.items.erase(listed);
  mark_cells(world, inventory, item, false);
  if (inventory.equipped == item) inventory.equipped = EntityId::none;
}

// Gives where the item was.
Location commit(World& world, EntityId item, const Location& to) {
  const Location from = world.get<Place>(item).location;
  unlink(world, item);
  relocate(world, item, to);
  if (const Held* place = held(to)) {
    auto& inventory = world.write<Inventory>(place->holder);
    inventory.items.insert(from_slot(world, inventory, place->slot), item);
    mark_cells(world, inventory, item, true);
    if (std::holds_alternative<Equipped>(to)) inventory.equipped = item;
  }
  return from;
}

void announce(World& world, const Move& move, const Location& from) {
  for (const ItemEvent& event : events_of(move, from)) world.raise(event);
}

}  // namespace

std::vector<ItemEvent> events_of(const Move& move, const Location& from) {
  using Kind = ItemEvent::Kind;
  const EntityId giver = holder_of(from);
  const EntityId taker = holder_of(move.to);
  std::vector<ItemEvent> events;
  events.reserve(3);
  const auto tell = [&](Kind kind, EntityId holder) {
    if (holder != EntityId::none) events.push_back({kind, move.item, holder});
  };
  if (giver == taker && from.index() == move.to.index()) return events;
  if (std::holds_alternative<Equipped>(from)) tell(Kind::unequipped, giver);
  if (taker == EntityId::none) tell(move.thrown ? Kind::thrown : Kind::dropped, giver);
  if (taker != giver) tell(Kind::picked_up, taker);
  tell(std::holds_alternative<Equipped>(move.to) ? Kind::equipped : Kind::stored, taker);
  return events;
}

Result<> put_back(World& world, EntityId item, const Location& location) {
  if (world.part<Item>(item) == nullptr) return fail("{} is not an item", raw(item));
  PATINA_TRY(check(world, {item, location}));
  commit(world, item, location);
  return {};
}

Result<> move_items(World& world, std::span<const Move> moves) {
  for (const Move& move : moves) {
    if (world.part<Item>(move.item) == nullptr) return fail("{} is not an item", raw(move.item));
    for (const auto& veto : world.resource<MoveVetoes>().checks) PATINA_TRY(veto(world, move));
  }
  // A move may need the room that an earlier one makes, so each is checked in turn. Nothing else
  // runs here, so none can see those that are then taken back.
  std::vector<Location> origins;
  for (const Move& move : moves) {
    if (Result<> allowed = check(world, move); !allowed) {
      for (; !origins.empty(); origins.pop_back()) {
        commit(world, moves[origins.size() - 1].item, origins.back());
      }
      return allowed;
    }
    origins.push_back(commit(world, move.item, move.to));
  }
  for (std::size_t index = 0; index < moves.size(); ++index) {
    announce(world, moves[index], origins[index]);
  }
  return {};
}

Result<> move_item(World& world, const Move& move) {
  const auto* hands = std::get_if<Equipped>(&move.to);
  const EntityId before = hands != nullptr ? equipped_by(world, hands->holder) : EntityId::none;
  if (before == EntityId::none || before == move.item) return move_items(world, {&move, 1});
  return move_items(world, std::array{Move{before, Stored{holding_of(world, before)}}, move});
}

void spill(World& world, EntityId holder) {
  while (!carried_by(world, holder).empty()) {
    const Move move{carried_by(world, holder).back(), whereabouts(world, holder)};
    announce(world, move, commit(world, move.item, move.to));
  }
}

void release_items(World& world, EntityId id) {
  spill(world, id);
  unlink(world, id);
}

}  // namespace patina
