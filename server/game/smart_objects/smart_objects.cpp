#include "server/game/smart_objects/smart_objects.hpp"

#include <tuple>
#include <utility>

#include "common/text.hpp"
#include "server/game/cues.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"
#include "server/game/use/wielding.hpp"

namespace patina {
namespace {

constexpr const char* built_in_slot_type = "patina:smart_slot";
constexpr Key serve_cue{98};

// A slot that would be in a wall, or behind one, is at the object instead.
Ground place_of(const World& world, EntityId object, const SlotPlan& plan) {
  const Ground home = whereabouts(world, object);
  Ground place = home;
  place.at = home.at + rotated(plan.offset, home.facing.direction());
  const auto& map = world.resource<TileMap>();
  return check_ground(map, place) && map.clear_between(home.at, place.at, home.floor, Height::feet)
             ? place
             : home;
}

// A rebuilt object keeps the slots that are still its own.
void grow_slots(World& world, const Spawned& spawned) {
  const EntityId object = spawned.id;
  if (world.has<SlotOf>(object) && plan_of(world, object) == nullptr) return world.despawn(object);
  const auto* part = world.part<SlotPlans>(object);
  if (part == nullptr) return world.remove<OwnSlots>(object);
  std::vector<SlotEntry> slots;
  for (std::uint32_t number = 0; number < part->plans.size(); ++number) {
    const EntityId kept = find_own_slot(world, object, number);
    const Ground place = place_of(world, object, part->plans[number]);
    if (kept != EntityId::none) {
      slots.push_back({kept});
    } else if (const auto slot = spawn_at(world, world.resource<SlotType>().id, place)) {
      world.write<SlotOf>(*slot) = {object, number};
      slots.push_back({*slot});
    }
  }
  world.write<OwnSlots>(object).list = std::move(slots);
}

void shed_slots(World& world, EntityId id) {
  if (const auto* of = world.find<SlotOf>(id); of != nullptr && world.has<OwnSlots>(of->object)) {
    std::erase_if(world.write<OwnSlots>(of->object).list,
                  [id](SlotEntry entry) { return entry.slot == id; });
  }
  if (!world.has<OwnSlots>(id)) return;
  for (const auto [slot] : std::exchange(world.write<OwnSlots>(id).list, {})) world.despawn(slot);
}

void move_slots(World& world, const Teleported& event) {
  for (const auto [slot] : slots_of(world, event.id)) {
    teleport(world, slot, place_of(world, event.id, *plan_of(world, slot)));
  }
}

// Its own, if it has one. A slot whose claimant is still on the way may be taken, if none is free.
EntityId slot_for(const World& world, EntityId who, EntityId object) {
  std::optional<std::tuple<bool, double, EntityId>> best;
  for (const auto [slot] : slots_of(world, object)) {
    const EntityId holder = claimant_of(world, slot);
    if (holder == who) return slot;
    if (is_disabled(world, slot) || (holder != EntityId::none && is_at(world, holder, slot)))
      continue;
    const std::tuple rank{holder != EntityId::none,
                          distance(whereabouts(world, who).at, whereabouts(world, slot).at), slot};
    if (!best || rank < *best) best = rank;
  }
  return best ? std::get<EntityId>(*best) : EntityId::none;
}

Result<std::string> object_prompt(const World& world, EntityId who, EntityId object,
                                  const std::string& verb) {
  const EntityId slot = slot_for(world, who, object);
  if (slot == EntityId::none) return fail("the {} is not free", noun_for(world, object));
  return claimant_of(world, slot) == who ? "leave " + noun_for(world, object) : verb;
}

Result<> take_or_leave(World& world, EntityId who, EntityId object) {
  const EntityId slot = slot_for(world, who, object);
  if (slot != EntityId::none && claimant_of(world, slot) == who) {
    release(world, slot);
    return {};
  }
  if (slot == EntityId::none || !steal(world, who, slot, ClaimLifetime::by_hand))
    return fail("the {} is not free", noun_for(world, object));
  Ground place = whereabouts(world, slot);
  place.facing = whereabouts(world, who).facing;
  teleport(world, who, place);
  return {};
}

void serve(World& world, EntityId who, EntityId slot) {
  const SlotPlan& plan = *plan_of(world, slot);
  const EntityId object = world.get<SlotOf>(slot).object;
  if (plan.operates) operate(world, who, object);
  if (wielded_by(world, who) == object) {
    Ground turned = whereabouts(world, object);
    const Angle aim = whereabouts(world, who).facing;
    if (std::exchange(turned.facing, aim) != aim) relocate(world, object, turned);
  }
  if (plan.effects.empty() || ++world.write<Claim>(slot).stayed_ticks % plan.every_ticks != 0)
    return;
  show_cue(world, serve_cue, world.type_of(object).id, whereabouts(world, object), object);
  bring_about(world, plan.effects, who, object);
}

void tend_claims(World& world) {
  for (const EntityId slot : world.all_with<Claim>()) {
    const EntityId who = claimant_of(world, slot);
    if (who == EntityId::none) continue;
    if (is_at(world, who, slot)) {
      serve(world, who, slot);
    } else if (world.get<Claim>(slot).lifetime == ClaimLifetime::by_hand) {
      release(world, slot);
    } else if (plan_of(world, slot)->operates &&
               wielded_by(world, who) == world.get<SlotOf>(slot).object) {
      operate(world, who, EntityId::none);
    }
  }
}

void read_slot(Setup& setup, const Reader& reader, SlotPlan& plan) {
  if (reader["at"]) {
    const auto at = reader["at"].tuple(2);
    plan.offset = {at[0].number({-16, 16}), at[1].number({-16, 16})};
  }
  plan.offers = lower_case(reader["offers"].text());
  if (const Reader plug = reader["plug"]) {
    plan.plug = {lower_case(plug["socket"].text("using")),
                 plug["tree"].reference(setup.content.directory("tree")).value_or(0)};
  }
  plan.operates = reader["operates"].flag(false);
  plan.every_ticks = setup.world.rate().ticks(reader["every"].number(interval_range, 1));
  read_game_effects(setup, reader["effects"], plan.effects);
}

}  // namespace

void define_slot_type(Content& content) {
  if (!content.game()["slot"] || content.all("type").empty())
    content.define("object", built_in_slot_type);
}

void add_smart_objects(Setup& setup) {
  World& world = setup.world;
  add_claims(setup);
  const Reader own_type = setup.content.game()["slot"];
  const TypeId slot_type =
      own_type ? setup.type_named(own_type)
               : static_cast<TypeId>(*setup.content.directory("type").find(built_in_slot_type));
  if (setup.section_of(world.type(slot_type)) != "object") own_type.reject("must be an object");
  world.add_resource<SlotType>(slot_type);
  declare_cue(world, serve_cue, "serve");
  world.observe<Spawned>(grow_slots);
  world.observe<Teleported>(move_slots);
  world.before_despawn(shed_slots);
  setup.each_part("smart", [&](Type& type, const Reader& reader) {
    if (type.id == slot_type) return reader.reject("a slot cannot have slots");
    const std::vector<Reader> slots = reader["slots"].list(SlotPlans::max_count);
    std::vector<SlotPlan>& plans = type.parts.emplace<SlotPlans>().plans;
    plans.resize(slots.size());
    for (std::size_t number = 0; number < slots.size(); ++number)
      read_slot(setup, slots[number], plans[number]);
    make_interactive(setup, type, reader["verb"].label("use"), take_or_leave, object_prompt);
  });
  setup.update.add({.name = "slots.tend",
                    .sets = {sets::inputs},
                    .after = {"pickups.interact"},
                    .before = {"guns.reload", "use.press"},
                    .run_alone = tend_claims});
}

}  // namespace patina
