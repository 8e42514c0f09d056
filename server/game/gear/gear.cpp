#include "server/game/gear/gear.hpp"

#include <set>

#include "server/game/items/inventory.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/modifiers.hpp"

namespace patina {
namespace {

// A part of items.
struct GearModifiers {
  Modifiers modifiers{};
};

// A part of the items that count as gear while they are in the hands.
struct ModifiesHolder {};

// A resource.
struct HeldItemStats {
  std::set<std::string, std::less<>> names;
};

bool is_gear(const Scope& scope, EntityId item) {
  const auto* place = scope.find<Place>(item);
  if (place == nullptr || held(place->location) == nullptr) return false;
  if (std::holds_alternative<Equipped>(place->location))
    return scope.part<ModifiesHolder>(item) != nullptr;
  return compartment_at(scope, place->location)->is_gear();
}

void add_from_gear(const Scope& scope, EntityId holder, std::string_view stat, Modifier& total);

// What modifies the item passes on, unless it has that stat itself. So a plate in a vest protects
// the vest's wearer, while a scope slows only its rifle.
void add_from(const Scope& scope, EntityId item, std::string_view stat, Modifier& total) {
  if (const auto* gear = scope.part<GearModifiers>(item)) {
    if (const auto found = gear->modifiers.find(stat); found != gear->modifiers.end())
      total.add(found->second);
  }
  if (has_stat(scope, item, stat)) return;
  add_own_modifiers(scope, item, stat, total);
  add_from_gear(scope, item, stat, total);
}

void add_from_slots(const Scope& scope, EntityId holder, std::string_view stat, Modifier& total) {
  for (const Compartment& compartment : scope.part<Capacity>(holder)->compartments) {
    if (!compartment.is_gear()) continue;
    for (const EntityId item : items_in(scope, holder, compartment))
      add_from(scope, item, stat, total);
  }
}

bool takes_from_holder(const Scope& scope, EntityId in_hands, std::string_view stat) {
  return scope.resource<HeldItemStats>().names.contains(stat) && has_stat(scope, in_hands, stat);
}

void add_from_gear(const Scope& scope, EntityId holder, std::string_view stat, Modifier& total) {
  if (scope.part<Capacity>(holder) == nullptr) return;
  const EntityId in_hands = equipped_by(scope, holder);
  if (!takes_from_holder(scope, in_hands, stat)) add_from_slots(scope, holder, stat, total);
  if (scope.part<ModifiesHolder>(in_hands) != nullptr) add_from(scope, in_hands, stat, total);
}

void add_from_holder(const Scope& scope, EntityId item, std::string_view stat, Modifier& total) {
  const auto* place = scope.find<Place>(item);
  const auto* hands = place != nullptr ? std::get_if<Equipped>(&place->location) : nullptr;
  if (hands != nullptr && takes_from_holder(scope, item, stat))
    add_from_slots(scope, hands->holder, stat, total);
}

void follow_gear(World& world, const ItemEvent& event) {
  using Kind = ItemEvent::Kind;
  // One that is gone may have been either.
  const bool by_hand =
      (event.kind == Kind::equipped || event.kind == Kind::unequipped) &&
      (!world.alive(event.item) || world.part<ModifiesHolder>(event.item) != nullptr);
  if (by_hand || event.kind >= Kind::worn) world.raise(ModifiersChanged{event.holder});
}

void tell_holder(World& world, EntityId item) {
  if (is_gear(world, item)) world.raise(ModifiersChanged{holding_of(world, item).holder});
}

void read_gear(Setup& setup, Type& type, const Reader& reader) {
  TypeLook& look = setup.look(type);
  look.modifies_holder = reader["modifies_holder"].flag(false);
  if (look.modifies_holder) type.parts.emplace<ModifiesHolder>();
  if (!reader["modifiers"]) return;
  const auto& gear = type.parts.emplace<GearModifiers>(read_modifiers(setup, reader["modifiers"]));
  for (const auto& [stat_name, modifier] : gear.modifiers)
    look.modifiers.push_back({{}, look.label, stat_name, modifier.flat, modifier.multiplier});
}

}  // namespace

void pass_to_held_items(Setup& setup, std::initializer_list<const char*> stats) {
  setup.world.write_resource<HeldItemStats>().names.insert(stats.begin(), stats.end());
}

void add_gear(Setup& setup) {
  World& world = setup.world;
  world.add_resource<HeldItemStats>();
  setup.each_type("item",
                  [&](Type& type, const Reader& reader) { read_gear(setup, type, reader); });
  const auto involves_gear = [](const Type& type) {
    const auto* capacity = type.part<Capacity>();
    return (capacity != nullptr && capacity->has_gear) || type.part<ModifiesHolder>() != nullptr;
  };
  if (std::ranges::none_of(world.types(), involves_gear)) return;

  add_modifier_source(world, add_from_gear);
  add_modifier_source(world, add_from_holder);
  world.observe<ItemEvent>(follow_gear);
  world.observe<ModifiersChanged>(
      [](World& changed, auto& event) { tell_holder(changed, event.id); });
  world.before_despawn(tell_holder);
}

}  // namespace patina
