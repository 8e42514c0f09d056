#include "server/game/items/weight.hpp"

#include <algorithm>
#include <limits>

#include "server/game/audits.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"

namespace patina {
namespace {

// The stat `carry_capacity`, for its player's screen.
struct WeightLimit {
  double kilograms = 0;

  static Fields fields() {
    return {field<&WeightLimit::kilograms>(220, "weight_limit", Audience::owner)};
  }
};

std::size_t number_of(const Capacity& capacity, const Compartment& compartment) {
  return static_cast<std::size_t>(&compartment - capacity.compartments.data());
}

Milligrams load_in(const Scope& scope, EntityId holder, const Compartment& compartment) {
  const auto* inventory = scope.find<Inventory>(holder);
  if (inventory == nullptr || inventory->loads.empty()) return 0;
  return inventory->loads[number_of(*scope.part<Capacity>(holder), compartment)];
}

Milligrams load_of(const Scope& scope, EntityId holder) {
  Milligrams load = 0;
  if (const auto* inventory = scope.find<Inventory>(holder)) {
    for (const Milligrams part : inventory->loads) load += part;
  }
  return load;
}

void audit_loads(const World& world, Faults& faults) {
  for (const EntityId holder : world.store_of<Inventory>().ids()) {
    Milligrams sum = 0;
    for (const EntityId item : carried_by(world, holder)) {
      const auto* part = world.part<Item>(item);
      if (part != nullptr && !part->traits.is_stash) sum += weight_of(world, item);
    }
    if (sum != load_of(world, holder))
      faults.push_back(fmt::format("the load of {} is not the weight of its items", raw(holder)));
  }
}

void show_limit(World& world, EntityId id) {
  if (world.has<WeightLimit>(id))
    world.write<WeightLimit>(id).kilograms = stat(world, id, "carry_capacity");
}

}  // namespace

Milligrams weight_of(const Scope& scope, EntityId id) {
  const auto* item = scope.part<Item>(id);
  const Milligrams each = item != nullptr ? item->traits.weight : 0;
  return (each != 0 ? each * quantity_of(scope, id) : 0) + load_of(scope, id);
}

Milligrams weight_allowed(const Scope& scope, Held place, EntityId moving) {
  Milligrams allowed = std::numeric_limits<Milligrams>::max();
  for (const Held* at = &place; at != nullptr; at = held(scope.get<Place>(at->holder).location)) {
    const Compartment& compartment = *compartment_at(scope, Stored{*at});
    if (compartment.kind == Compartment::Kind::stash) break;
    const Compartment* counted =
        moving != EntityId::none ? compartment_around(scope, moving, at->holder) : nullptr;
    if (compartment.max_weight > 0 && counted != &compartment)
      allowed = std::min(allowed, compartment.max_weight - load_in(scope, at->holder, compartment));
    if (scope.part<Capacity>(at->holder)->has_carry_capacity &&
        (counted == nullptr || counted->kind == Compartment::Kind::stash)) {
      allowed = std::min(allowed, to_milligrams(stat(scope, at->holder, "carry_capacity")) -
                                      load_of(scope, at->holder));
    }
  }
  return std::max<Milligrams>(allowed, 0);
}

void add_load(Scope& scope, Held place, Milligrams change) {
  if (change == 0) return;
  for (const Held* at = &place; at != nullptr; at = held(scope.get<Place>(at->holder).location)) {
    const Capacity& capacity = *scope.part<Capacity>(at->holder);
    const Compartment& compartment = *compartment_at(capacity.compartments, at->slot);
    if (compartment.kind == Compartment::Kind::stash) return;
    std::vector<Milligrams>& loads = scope.write<Inventory>(at->holder).loads;
    loads.resize(capacity.compartments.size());
    loads[number_of(capacity, compartment)] += change;
  }
}

void add_weight(Setup& setup) {
  World& world = setup.world;
  world.declare<WeightLimit>(starts_with_it);
  setup.catalog.assign(Role::weight_limit, key_of<WeightLimit>());
  declare_stat(setup, "carry_capacity", "kg");
  add_audit(world, audit_loads);
  add_property(world, "weight", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (seen.part<Item>(id) == nullptr && seen.part<Capacity>(id) == nullptr)
                   return std::nullopt;
                 return to_kilograms(weight_of(seen, id));
               }});

  bool is_used = false;
  setup.each_part("carry_capacity", [&](Type& type, const Reader& reader) {
    auto* capacity = type.parts.find<Capacity>();
    if (capacity == nullptr) return reader.reject("needs an 'inventory' part");
    const double kilograms = reader.number({0, 1e9});
    capacity->has_carry_capacity = is_used = true;
    set_base(type, "carry_capacity", kilograms);
    world.starts_with(type, WeightLimit{kilograms});
  });
  if (!is_used) return;
  observe_stats(world, show_limit);
  world.observe<Spawned, WeightLimit>(
      [](World& changed, auto& event) { show_limit(changed, event.id); });
}

}  // namespace patina
