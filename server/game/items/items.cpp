#include "server/game/items/items.hpp"

#include "server/game/audits.hpp"
#include "server/game/items/grids.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/loose_goods.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/items/weight.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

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
  require(fits(world, place, *part, item, world.has<Rotated>(item)), "does not fit its slot");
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
  const auto slot_of = [&](EntityId item) { return holding_of(world, item).slot; };
  if (!std::ranges::equal(inventory.slots, inventory.items, {}, {}, slot_of))
    return faults.push_back(fmt::format("{} has its items' slots wrong", raw(holder)));
  const auto* capacity = world.part<Capacity>(holder);
  if (capacity == nullptr) return;
  for (const Compartment& grid : capacity->compartments) {
    if (grid.columns == 0) continue;
    Occupancy cells(grid);
    for (const EntityId id : items_in(world, holder, grid)) {
      const Slot cell = cell_of(grid, holding_of(world, id).slot);
      if (world.part<Item>(id) == nullptr || !cells.is_free(cell, footprint_of(world, id)))
        return faults.push_back(
            fmt::format("{} in {} does not fit its slot", raw(id), raw(holder)));
      cells.cover(cell, footprint_of(world, id));
    }
    if (!std::ranges::equal(cells.rows(), occupancy_of(*capacity, grid, inventory).rows())) {
      faults.push_back(
          fmt::format("the cells in use in {} are not those of its items", raw(holder)));
    }
  }
}

void audit_items(const World& world, Faults& faults) {
  const std::size_t earlier = faults.size();
  for (const EntityId holder : world.all_with<Inventory>()) {
    const auto& [items, equipped, covered, loads, slots] = world.get<Inventory>(holder);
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

void add_item_properties(World& world) {
  add_property(world, "slot", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (on_ground(seen, id) != nullptr) return std::nullopt;
                 return std::int64_t{holding_of(seen, id).slot + 1};
               }});
  add_property(world, "portable", {[](const World& seen, EntityId id) {
                 return Value{seen.part<Item>(id) != nullptr};
               }});
  add_property(world, "carried", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (seen.part<Capacity>(id) == nullptr) return std::nullopt;
                 return std::ssize(belongings_of(seen, id));
               }});
}

}  // namespace

void add_items(Setup& setup) {
  World& world = setup.world;
  world.declare<Inventory>();
  world.declare<Quantity>(is_not_the_world);
  world.declare<Rotated>(has_part<Item>);
  world.declare<InCompartment>(has_part<Item>);
  setup.catalog.assign(Role::quantity, key_of<Quantity>());
  setup.catalog.assign(Role::rotated, key_of<Rotated>());
  world.add_resource<MoveVetoes>();
  world.add_resource<LooseGoods>();
  world.before_despawn(release_items);
  add_audit(world, audit_items);
  add_item_properties(world);

  read_items(setup);
  add_weight(setup);
  add_labels(setup);
}

}  // namespace patina
