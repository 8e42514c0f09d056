#include "server/game/smart_objects/claims.hpp"

#include <algorithm>

#include "server/game/audits.hpp"
#include "server/game/health/health.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/game/use/wielding.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {
namespace {

constexpr double slot_radius_metres = 0.6;

bool lists(std::span<const SlotEntry> entries, EntityId slot) {
  return std::ranges::find(entries, slot, &SlotEntry::slot) != entries.end();
}

Result<> check_claim(const World& world, EntityId who, EntityId slot) {
  if (plan_of(world, slot) == nullptr) return fail("{} is not a slot", raw(slot));
  if (is_disabled(world, slot)) return fail("the slot is disabled");
  if (!world.has<Walker>(who) || is_dead(world, who))
    return fail("only a living character can claim a slot");
  if (claims_of(world, who).size() == Claims::max_count) {
    return fail("one character can hold {} slots", Claims::max_count);
  }
  return {};
}

// With these two, a rebuilt instance keeps only the claims that the other side agrees with.
void keep_if_listed(World& world, const Spawned& slot) {
  if (!lists(claims_of(world, claimant_of(world, slot.id)), slot.id)) world.remove<Claim>(slot.id);
}

void keep_agreed_claims(World& world, const Spawned& spawned) {
  const EntityId id = spawned.id;
  std::erase_if(world.write<Claims>(id).list,
                [&](SlotEntry entry) { return claimant_of(world, entry.slot) != id; });
}

void audit_claims(const World& world, Faults& faults) {
  for (const EntityId slot : world.all_with<Claim>()) {
    const EntityId who = claimant_of(world, slot);
    if (std::ranges::count(claims_of(world, who), slot, &SlotEntry::slot) != 1 ||
        plan_of(world, slot) == nullptr || is_disabled(world, slot) || is_dead(world, who)) {
      faults.push_back(fmt::format("slot {} cannot be claimed by {}", raw(slot), raw(who)));
    }
  }
  for (const EntityId who : world.all_with<Claims>()) {
    for (const auto [slot] : claims_of(world, who)) {
      if (claimant_of(world, slot) == who) continue;
      faults.push_back(fmt::format("{} lists slot {}, which is not its own", raw(who), raw(slot)));
    }
  }
}

std::optional<Value> count_claims(const World& world, EntityId id) {
  if (world.has<Walker>(id)) return std::ssize(claims_of(world, id));
  if (world.has<SlotOf>(id)) return std::int64_t{world.has<Claim>(id) ? 1 : 0};
  if (!world.has<OwnSlots>(id)) return std::nullopt;
  return std::int64_t{std::ranges::count_if(
      slots_of(world, id), [&](SlotEntry entry) { return world.has<Claim>(entry.slot); })};
}

Result<> set_disabled(World& world, EntityId id, const Value& disabled) {
  world.remove<Disabled>(id);
  if (!std::get<bool>(disabled)) return {};
  world.write<Disabled>(id);
  release(world, id);
  for (const auto [slot] : slots_of(world, id)) release(world, slot);
  return {};
}

void add_claim_properties(World& world) {
  add_property(world, "claims", {count_claims});
  add_property(world, "disabled",
               {[](const World& seen, EntityId id) -> std::optional<Value> {
                  if (seen.has<SlotOf>(id)) return is_disabled(seen, id);
                  if (!seen.has<OwnSlots>(id)) return std::nullopt;
                  return seen.has<Disabled>(id);
                },
                set_disabled});
  add_property(world, "claimant",
               {[](const World& seen, EntityId id) -> std::optional<Value> {
                  if (!seen.has<SlotOf>(id)) return std::nullopt;
                  return claimant_of(seen, id);
                },
                [](World& changed, EntityId slot, const Value& value) -> Result<> {
                  const EntityId who = std::get<EntityId>(value);
                  if (who != EntityId::none)
                    return steal(changed, who, slot, ClaimLifetime::granted);
                  release(changed, slot);
                  return {};
                }});
  world.write_resource<Properties>().describers.push_back(
      [](const World& seen, EntityId id, Details& details) {
        const bool owns = seen.has<OwnSlots>(id);
        std::vector<std::string> lines;
        for (const auto [slot] : owns ? slots_of(seen, id) : claims_of(seen, id)) {
          const EntityId object = seen.get<SlotOf>(slot).object;
          const EntityId who = claimant_of(seen, slot);
          lines.push_back(fmt::format("{}: {} of {} {}, {}", raw(slot), plan_of(seen, slot)->offers,
                                      seen.type_of(object).name, raw(object),
                                      who != EntityId::none ? fmt::format("claimed by {}", raw(who))
                                      : is_disabled(seen, slot) ? "disabled"
                                                                : "free"));
        }
        if (!lines.empty()) details.emplace_back("slots", std::move(lines));
      });
}

bool are_paired(const World& world, EntityId who, EntityId object) {
  const auto* operating = world.find<Operating>(who);
  const auto* operated = world.find<Operated>(object);
  return operating != nullptr && operated != nullptr && operating->object == object &&
         operated->by == who && world.part<SlotPlans>(object) != nullptr;
}

// One that its object has no plan for passes, as it is despawned on `Spawned`.
bool is_a_slot(const World& world, EntityId id, const Store& /*component*/) {
  if (world.type_of(id).id != world.resource<SlotType>().id) return false;
  const SlotOf own = world.get<SlotOf>(id);
  return plan_of(world, id) == nullptr || find_own_slot(world, own.object, own.number) == id;
}

bool is_claimable(const World& world, EntityId id, const Store& /*component*/) {
  return world.has<SlotOf>(id);
}

}  // namespace

const SlotPlan* plan_of(const Scope& scope, EntityId slot) {
  const auto* of = scope.find<SlotOf>(slot);
  const auto* part = of != nullptr ? scope.part<SlotPlans>(of->object) : nullptr;
  return part != nullptr && of->number < part->plans.size() ? &part->plans[of->number] : nullptr;
}

std::span<const SlotEntry> slots_of(const Scope& scope, EntityId object) {
  const auto* slots = scope.find<OwnSlots>(object);
  return slots != nullptr ? slots->list : std::span<const SlotEntry>();
}

EntityId find_own_slot(const Scope& scope, EntityId object, std::uint32_t number) {
  for (const auto [slot] : slots_of(scope, object)) {
    const auto* of = scope.find<SlotOf>(slot);
    if (of != nullptr && of->object == object && of->number == number) return slot;
  }
  return EntityId::none;
}

std::span<const SlotEntry> claims_of(const Scope& scope, EntityId claimant) {
  const auto* claims = scope.find<Claims>(claimant);
  return claims != nullptr ? claims->list : std::span<const SlotEntry>();
}

EntityId claimant_of(const Scope& scope, EntityId slot) {
  const auto* claim = scope.find<Claim>(slot);
  return claim != nullptr ? claim->claimant : EntityId::none;
}

bool is_disabled(const Scope& scope, EntityId slot) {
  return scope.has<Disabled>(slot) || scope.has<Disabled>(scope.get<SlotOf>(slot).object);
}

bool is_free(const Scope& scope, EntityId slot) {
  return plan_of(scope, slot) != nullptr && !scope.has<Claim>(slot) && !is_disabled(scope, slot);
}

bool is_at(const Scope& scope, EntityId who, EntityId slot) {
  return within_range(whereabouts(scope, who), whereabouts(scope, slot), slot_radius_metres);
}

Result<> claim(World& world, EntityId who, EntityId slot, ClaimLifetime lifetime) {
  PATINA_TRY(check_claim(world, who, slot));
  if (world.has<Claim>(slot)) return fail("{} holds the slot", raw(claimant_of(world, slot)));
  world.write<Claim>(slot) = {who, lifetime};
  world.write<Claims>(who).list.push_back({slot});
  world.raise(ClaimEvent{true, who, slot, world.get<SlotOf>(slot).object});
  return {};
}

Result<> steal(World& world, EntityId who, EntityId slot, ClaimLifetime lifetime) {
  if (claimant_of(world, slot) == who) return {};
  PATINA_TRY(check_claim(world, who, slot));
  release(world, slot);
  return claim(world, who, slot, lifetime);
}

void release(World& world, EntityId slot) {
  const EntityId who = claimant_of(world, slot);
  if (who == EntityId::none) return;
  const EntityId object = world.get<SlotOf>(slot).object;
  world.remove<Claim>(slot);
  std::vector<SlotEntry>& list = world.write<Claims>(who).list;
  std::erase_if(list, [slot](SlotEntry entry) { return entry.slot == slot; });
  if (list.empty()) world.remove<Claims>(who);
  if (wielded_by(world, who) == object) operate(world, who, EntityId::none);
  world.raise(ClaimEvent{false, who, slot, object});
}

void release_all(World& world, EntityId claimant) {
  while (!claims_of(world, claimant).empty())
    release(world, claims_of(world, claimant).back().slot);
}

void add_claims(Setup& setup) {
  World& world = setup.world;
  world.only_on<Operating>([](const World& seen, EntityId id, const Store&) {
    return are_paired(seen, id, seen.get<Operating>(id).object);
  });
  world.only_on<Operated>([](const World& seen, EntityId id, const Store&) {
    return are_paired(seen, seen.get<Operated>(id).by, id);
  });
  world.declare<OwnSlots>(has_part<SlotPlans>);
  world.declare<SlotOf>(is_a_slot);
  world.declare<Claim>(is_claimable);
  world.declare_local<Claims>(starts_with_a<Walker>);
  world.declare<Disabled>();
  world.observe<Spawned, Claim>(keep_if_listed);
  world.observe<Spawned, Claims>(keep_agreed_claims);
  world.observe<Died>([](World& changed, const Died& death) { release_all(changed, death.id); });
  world.observe<Departed>([](World& changed, auto& event) { release_all(changed, event.id); });
  world.before_despawn([](World& changed, EntityId id) {
    release(changed, id);
    release_all(changed, id);
  });
  add_audit(world, audit_claims);
  add_claim_properties(world);
}

}  // namespace patina
