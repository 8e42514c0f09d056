#include "server/game/transactions/stacks.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"

namespace patina {
namespace {

// A resource.
struct MergeRules {
  std::vector<MergeRule> list;
};

// The first field in which they differ, as a player may be told it.
std::string name_difference(const World& world, const Bundle& one, const Bundle& other) {
  for (const Bundle* state : {&one, &other}) {
    for (const auto& [key, value] : state->entries()) {
      if (one.find(key) != nullptr && other.find(key) != nullptr &&
          *one.find(key) == *other.find(key))
        continue;
      std::string name = lower_case(without_pack(world.keys().info(key).name));
      std::ranges::replace_if(
          name, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
      return name;
    }
  }
  return {};
}

}  // namespace

Bundle stacking_state(const World& world, EntityId item) {
  Bundle state;
  for (const Store* store : world.stores()) {
    if (!store->has(item)) continue;
    store->pack(item, Audience::server, state);
    for (const Field& field : store->fields()) {
      if (field.stacking != Stacking::compared) state.erase(field.key);
    }
  }
  return state;
}

Result<> check_alike(const World& world, EntityId from, EntityId into) {
  if (from == into) return fail("a stack cannot be merged with itself");
  if (world.type_of(from).id != world.type_of(into).id)
    return fail("{} and {} do not stack", label_of(world, from), label_of(world, into));
  if (world.part<Item>(from)->traits.stack == 1)
    return fail("{} does not stack", label_of(world, from));
  const Bundle one = stacking_state(world, from);
  const Bundle other = stacking_state(world, into);
  if (one == other) return {};
  return fail("those two differ in '{}', and so do not stack", name_difference(world, one, other));
}

int room_in_stack(const Scope& scope, EntityId stack) {
  const Compartment* compartment = compartment_of(scope, stack);
  if (compartment != nullptr && compartment->is_gear()) return 0;
  return std::max(scope.part<Item>(stack)->traits.stack - quantity_of(scope, stack), 0);
}

void copy_state(World& world, EntityId from, EntityId to) {
  Bundle state;
  for (const Store* store : world.stores()) {
    const auto is_own = [](const Field& field) { return field.stacking == Stacking::own; };
    if (!store->is_open() && std::ranges::all_of(store->fields(), is_own)) continue;
    state.clear();
    store->pack(from, Audience::server, state);
    for (const Field& field : store->fields()) {
      if (!is_own(field)) continue;
      state.erase(field.key);
      if (const Value* fresh = world.type_of(to).initial.find(field.key))
        state.set(field.key, *fresh);
    }
    world.assign(*store, to, store->has(from) ? &state : nullptr);
  }
}

void on_merge(World& world, MergeRule rule) {
  world.write_resource<MergeRules>().list.push_back(rule);
}

void apply_merge_rules(World& world, EntityId from, EntityId into) {
  for (const MergeRule rule : world.resource<MergeRules>().list) rule(world, from, into);
}

void add_stacks(Setup& setup) { setup.world.add_resource<MergeRules>(); }

}  // namespace patina
