#include "server/game/hands/hands.hpp"

#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/stats/stats.hpp"

namespace patina {
namespace {

// A part of every item and object.
struct Grip {
  double length = 0;  // From the middle of the one who holds it.
};

void select(World& world, EntityId who, Slot slot) {
  const EntityId before = equipped_by(world, who);
  const EntityId next = item_in_slot(world, who, slot);
  if (slot >= world.part<Capacity>(who)->slots) return;
  if (slot == world.get<Hands>(who).selected && next == before) return;

  if (next != EntityId::none) {
    if (!explain_failure(world, who, move_item(world, {next, Equipped{{who, slot}}}))) return;
  } else if (before != EntityId::none) {
    const Move put_away{before, Stored{holding_of(world, before)}};
    if (!explain_failure(world, who, move_item(world, put_away))) return;
  }
  world.write<Hands>(who) = {slot, world.now() + swap_ticks(world, who)};
}

void select_slots(World& world) {
  for (const auto& [who, input] : world.resource<Intents>().list) {
    if (input.select && world.has<Hands>(who)) select(world, who, *input.select);
  }
}

void drop_items(World& world) {
  for (const auto& [who, input] : world.resource<Intents>().list) {
    if (!input.pressed.has(Button::drop)) continue;
    const EntityId item = equipped_by(world, who);
    if (item == EntityId::none) continue;
    if (input.held.has(Button::drop) && !world.part<Dexterity>(who)->drops_on_press) continue;
    explain_failure(world, who, move_item(world, {item, whereabouts(world, who)}));
  }
}

void follow_equipped(World& world, const ItemEvent& event) {
  if (equipped_by(world, event.holder) != event.item) return;
  if (event.kind == ItemEvent::Kind::picked_up)
    world.write<Hands>(event.holder).ready = Tick::never;
  if (event.kind == ItemEvent::Kind::equipped) {
    world.write<Hands>(event.holder).selected = holding_of(world, event.item).slot;
  }
}

void read_hands(Setup& setup, Type& type, const Reader& reader) {
  World& world = setup.world;
  auto* capacity = type.parts.find<Capacity>();
  if (capacity == nullptr || capacity->slots == 0 || capacity->columns > 0) {
    return reader.reject("needs an 'inventory' part with slots");
  }
  capacity->hands = true;
  set_base(type, "swap", reader["swap"].number(duration_range, 0.2));
  type.parts.emplace<Dexterity>(world.rate().ticks(reader["early_press"].number({0, 1}, 0.1)));
  world.starts_with(type, Hands{});
  setup.look(type).early_press_ticks = static_cast<int>(type.part<Dexterity>()->early_press_ticks);
}

}  // namespace

std::optional<Location> destination_for(const Scope& scope, EntityId holder, const Item& item,
                                        EntityId without) {
  const auto* hands = scope.find<Hands>(holder);
  const auto slot =
      room_for(scope, {holder, hands != nullptr ? hands->selected : Slot{0}}, item, without);
  if (!slot) return std::nullopt;
  const EntityId in_hands = equipped_by(scope, holder);
  if (hands != nullptr && (in_hands == EntityId::none || in_hands == without)) {
    return Equipped{{holder, *slot}};
  }
  return Stored{{holder, *slot}};
}

Ticks swap_ticks(const World& world, EntityId who) {
  return world.rate().ticks(std::min(stat(world, who, "swap"), duration_range.max));
}

Location location_at(const Scope& scope, Held place, EntityId item) {
  const auto* hands = scope.find<Hands>(place.holder);
  const EntityId in_hands = equipped_by(scope, place.holder);
  if (hands != nullptr && hands->selected == place.slot &&
      (in_hands == EntityId::none || in_hands == item)) {
    return Equipped{place};
  }
  return Stored{place};
}

HandPose pose_of_hands(const Scope& scope, EntityId item) {
  const Ground body = whereabouts(scope, item);
  const double length = scope.part<Grip>(item)->length;
  return hand_pose(Surroundings(scope, body.at, length + 1).terrain(), body, length);
}

void add_hands(Setup& setup) {
  World& world = setup.world;
  setup.each_type("", [&](Type& type, const Reader& reader) {
    if (setup.section_of(type) == "character") return;
    setup.look(type).length = type.parts.emplace<Grip>(reader["length"].number({0, 4}, 0.8)).length;
  });
  world.declare<Hands>(starts_with_it);
  declare_stat(setup, "swap", "s");
  setup.catalog.assign(Role::selected_slot, key_of<Hands>("selected"));
  setup.catalog.assign(Role::hands_ready, key_of<Hands>("hands_ready"));
  world.observe<ItemEvent>(follow_equipped);
  setup.each_part("hands", [&](Type& type, const Reader& part) { read_hands(setup, type, part); });
  add_property(world, "selected", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (!seen.has<Hands>(id)) return std::nullopt;
                 return std::int64_t{seen.get<Hands>(id).selected + 1};
               }});
  add_property(world, "equipped", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (!seen.has<Hands>(id)) return std::nullopt;
                 return equipped_by(seen, id);
               }});

  setup.update.add({.name = "hands.select",
                    .sets = {sets::inputs},
                    .after = {"control.aim"},
                    .run_alone = select_slots});
  setup.update.add({.name = "hands.drop",
                    .sets = {sets::inputs},
                    .after = {"hands.select"},
                    .run_alone = drop_items});
}

}  // namespace patina
