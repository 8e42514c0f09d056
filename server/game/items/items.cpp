#include "server/game/items/items.hpp"

#include "common/input.hpp"
#include "common/text.hpp"
#include "server/game/audits.hpp"
#include "server/game/items/loose_goods.hpp"
#include "server/game/items/occupancy.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

Footprint read_sides(const Reader& reader) {
  const auto sides = reader.tuple(2);
  return {sides[0].whole(1, Capacity::max_grid_side), sides[1].whole(1, Capacity::max_grid_side)};
}

Item read_item(const Reader& type) {
  Item item;
  if (type["footprint"]) item.footprint = read_sides(type["footprint"]);
  if (const Reader carry = type["carry"]) {
    item.carry_group = lower_case(carry["group"].text());
    item.carry_limit = carry["limit"].whole(1, Input::max_slots, 1);
    if (const auto valid = check_id(item.carry_group); !valid) carry["group"].reject(valid.error());
  }
  return item;
}

Capacity read_capacity(const Reader& inventory) {
  if (!inventory["grid"]) return {inventory["slots"].whole(1, Input::max_slots)};
  if (inventory["slots"]) inventory["slots"].reject("cannot be given beside a grid");
  const auto [columns, rows] = read_sides(inventory["grid"]);
  return {columns * rows, columns};
}

void audit_held(const World& world, EntityId item, const Location& location, Faults& faults) {
  const Held place = *held(location);
  const auto require = [&](bool holds, std::string_view otherwise) {
    if (!holds)
      faults.push_back(fmt::format("{} in {} {}", raw(item), raw(place.holder), otherwise));
    return holds;
  };
  const auto* part = world.part<Item>(item);
  if (!require(part != nullptr, "is not an item")) return;
  require(item_in_slot(world, place.holder, place.slot) == item, "is not listed in its slot");
  require(std::holds_alternative<Equipped>(location) == (equipped_by(world, place.holder) == item),
          "disagrees with the hands");
  require(fits(world, place, *part, item), "does not fit its slot");
  require(carry_rival(world, place.holder, *part, item) == EntityId::none,
          "exceeds its carry group");
}

// It works the cells out anew, as `fits` trusts the inventory's own record of them.
void audit_slots(const World& world, EntityId holder, Faults& faults) {
  const Inventory& inventory = world.get<Inventory>(holder);
  const auto out_of_order = [&](EntityId one, EntityId next) {
    return holding_of(world, one).slot >= holding_of(world, next).slot;
  };
  if (std::ranges::adjacent_find(inventory.items, out_of_order) != inventory.items.end())
    faults.push_back(fmt::format("{} lists a slot twice, or out of order", raw(holder)));
  const auto* grid = world.part<Capacity>(holder);
  if (grid == nullptr || grid->columns == 0) return;
  Occupancy cells(*grid);
  for (const EntityId id : inventory.items) {
    const auto* item = world.part<Item>(id);
    const Slot slot = holding_of(world, id).slot;
    if (item == nullptr || !cells.is_free(slot, item->footprint))
      return faults.push_back(fmt::format("{} in {} does not fit its slot", raw(id), raw(holder)));
    cells.cover(slot, item->footprint);
  }
  if (!std::ranges::equal(cells.rows(), Occupancy(*grid, inventory.covered).rows()))
    faults.push_back(fmt::format("the cells in use in {} are not those of its items", raw(holder)));
}

void audit_items(const World& world, Faults& faults) {
  const std::size_t earlier = faults.size();
  for (const EntityId holder : world.all_with<Inventory>()) {
    const auto& [items, equipped, covered] = world.get<Inventory>(holder);
    const auto require_here = [&](EntityId item) {
      if (world.has<Place>(item) && holder_of(world.get<Place>(item).location) == holder) return;
      faults.push_back(fmt::format("{} lists {}, which is elsewhere", raw(holder), raw(item)));
    };
    std::ranges::for_each(items, require_here);
    if (equipped != EntityId::none) require_here(equipped);
  }
  if (faults.size() > earlier) return;  // The checks below rely on those lists.
  for (const EntityId holder : world.all_with<Inventory>()) audit_slots(world, holder, faults);
  for (const EntityId id : world.all_with<Place>()) {
    const Location& location = world.get<Place>(id).location;
    if (held(location) != nullptr) audit_held(world, id, location, faults);
  }
}

void add_properties(World& world) {
  add_property(world, "slot", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (on_ground(seen, id) != nullptr) return std::nullopt;
                 return std::int64_t{holding_of(seen, id).slot + 1};
               }});
  add_property(world, "portable", {[](const World& seen, EntityId id) {
                 return Value{seen.part<Item>(id) != nullptr};
               }});
  add_property(world, "carried", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (seen.part<Capacity>(id) == nullptr) return std::nullopt;
                 return std::ssize(carried_by(seen, id));
               }});
}

}  // namespace

void add_items(Setup& setup) {
  World& world = setup.world;
  world.declare<Inventory>();
  world.add_resource<MoveVetoes>();
  world.add_resource<LooseGoods>();
  world.before_despawn(release_items);
  add_audit(world, audit_items);
  add_properties(world);

  setup.each_type("item", [&](Type& type, const Reader& reader) {
    setup.look(type).item = true;
    setup.look(type).footprint = type.parts.emplace<Item>(read_item(reader)).footprint;
  });
  setup.each_part("inventory", [&](Type& type, const Reader& reader) {
    const Capacity& capacity = type.parts.emplace<Capacity>(read_capacity(reader));
    setup.look(type).slots = capacity.slots;
    setup.look(type).grid_columns = capacity.columns;
  });
}

}  // namespace patina
