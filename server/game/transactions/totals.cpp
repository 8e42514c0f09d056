#include "server/game/transactions/totals.hpp"

#include "server/game/audits.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/unpacked.hpp"

namespace patina {
namespace {

// A resource. A load starts it from what the save holds.
struct Totals {
  std::vector<std::int64_t> booked;  // By type, beyond one for each instance.
};

// By type, beyond one for each instance.
std::vector<std::int64_t> count_stacks(const World& world) {
  std::vector<std::int64_t> sums(world.types().size());
  for (const EntityId stack : world.store_of<Quantity>().ids())
    sums[raw(world.type_of(stack).id)] += world.get<Quantity>(stack).count - 1;
  return sums;
}

// For a stack that was rebuilt from a Bundle.
void book_rebuilt(World& world, EntityId id) {
  const auto* quantity = world.find<Quantity>(id);
  if (quantity == nullptr || quantity->booked == quantity->count) return;
  book(world, world.type_of(id).id, quantity->count - quantity->booked);
  world.write<Quantity>(id).booked = quantity->count;
}

void book_despawned(World& world, EntityId id) {
  if (const auto* quantity = world.find<Quantity>(id))
    book(world, world.type_of(id).id, 1 - quantity->booked);
}

void audit_totals(const World& world, Faults& faults) {
  const std::vector<std::int64_t> sums = count_stacks(world);
  for (const Type& type : world.types()) {
    const auto instances = static_cast<std::int64_t>(world.entities().count(type.id));
    const std::int64_t booked = world.resource<Totals>().booked[raw(type.id)];
    if (sums[raw(type.id)] == booked) continue;
    faults.push_back(fmt::format("there are {} of {}, but those made less those used are {}",
                                 instances + sums[raw(type.id)], type.name, instances + booked));
  }
  for (const EntityId stack : world.store_of<Quantity>().ids()) {
    if (world.get<Quantity>(stack).count < 1)
      faults.push_back(fmt::format("{} is an empty stack", raw(stack)));
  }
}

}  // namespace

void book(World& world, TypeId type, std::int64_t made) {
  world.write_resource<Totals>().booked[raw(type)] += made;
}

std::int64_t total_of(const World& world, TypeId type) {
  return static_cast<std::int64_t>(world.entities().count(type)) + count_stacks(world)[raw(type)];
}

std::int64_t booked_total(const World& world, TypeId type) {
  return static_cast<std::int64_t>(world.entities().count(type)) +
         world.resource<Totals>().booked[raw(type)];
}

void add_totals(Setup& setup) {
  World& world = setup.world;
  world.add_resource<Totals>().booked.resize(world.types().size());
  world.observe<Spawned, Quantity>(
      [](World& changed, auto& event) { book_rebuilt(changed, event.id); });
  // Before any observer of `Spawned` can change one.
  world.observe<Inherited>([](World& changed, const Inherited& /*from*/) {
    for (const EntityId stack : changed.all_with<Quantity>()) book_rebuilt(changed, stack);
  });
  world.observe<Unpacked>([](World& changed, auto& event) { book_rebuilt(changed, event.id); });
  world.before_despawn(book_despawned);
  add_audit(world, audit_totals);
}

}  // namespace patina
