// Smart objects' slots, and the claims that reserve them. A slot has at most one claimant, and both
// show the claim.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/game/effects/effects.hpp"
#include "server/game/setup.hpp"

namespace patina {

// A resource: the type of the entities that stand for slots.
struct SlotType {
  TypeId id{};
};

// What an object's type says of one of its slots.
struct SlotPlan {
  struct Plug {
    std::string socket;
    std::size_t tree = 0;
  };

  Vec2 offset{};  // From the object, facing 0°.
  std::string offers{};
  std::optional<Plug> plug{};
  // These hold while the claimant is at the slot.
  bool operates = false;
  GameEffects effects{};
  Ticks every_ticks = 1;
};

// A part.
struct SlotPlans {
  static constexpr std::size_t max_count = 32;

  std::vector<SlotPlan> plans{};
};

struct SlotEntry {
  EntityId slot{};

  static Fields fields() { return {field<&SlotEntry::slot>(1, "slot")}; }
};

// On an object, in the order of its plans.
struct OwnSlots {
  std::vector<SlotEntry> list{};

  static Fields fields() {
    return {list_field<&OwnSlots::list>(94, "own_slots", Audience::server)};
  }
};

// On a slot.
struct SlotOf {
  EntityId object{};
  std::uint32_t number = 0;

  static Fields fields() {
    return {field<&SlotOf::object>(90, "object"),
            field<&SlotOf::number>(91, "slot_number", Audience::server)};
  }
};

// What ends a claim, apart from the loss of its slot or its claimant.
enum class ClaimLifetime : std::uint8_t {
  granted,  // Only an order.
  branch,   // The exit of the branch that made it.
  by_hand,  // Walking away, or the interact key.
};

// On a slot that is reserved.
struct Claim {
  EntityId claimant{};
  ClaimLifetime lifetime{};
  Ticks stayed_ticks = 0;

  static Fields fields() {
    return {field<&Claim::claimant>(92, "claimant"),
            field<&Claim::lifetime>(93, "lifetime", Audience::server),
            field<&Claim::stayed_ticks>(97, "stayed_ticks", Audience::server)};
  }
};

// On a claimant, oldest first.
struct Claims {
  static constexpr std::size_t max_count = 16;

  std::vector<SlotEntry> list{};

  static Fields fields() { return {list_field<&Claims::list>(95, "claimed", Audience::server)}; }
};

// On a slot, or on an object for all of its slots.
struct Disabled {
  bool disabled = true;

  static Fields fields() { return {field<&Disabled::disabled>(89, "disabled")}; }
};

struct ClaimEvent {
  bool claimed = false;  // Or else released.
  EntityId claimant{};
  EntityId slot{};
  EntityId object{};
};

// Null for what is not a slot.
const SlotPlan* plan_of(const Scope& scope, EntityId slot);
// These are empty, or EntityId::none, where there is none.
std::span<const SlotEntry> slots_of(const Scope& scope, EntityId object);
EntityId find_own_slot(const Scope& scope, EntityId object, std::uint32_t number);
std::span<const SlotEntry> claims_of(const Scope& scope, EntityId claimant);
EntityId claimant_of(const Scope& scope, EntityId slot);

bool is_disabled(const Scope& scope, EntityId slot);
bool is_free(const Scope& scope, EntityId slot);
// Whether it stands near enough to use the slot.
bool is_at(const Scope& scope, EntityId who, EntityId slot);

// Fails unless the slot is free.
Result<> claim(World& world, EntityId who, EntityId slot, ClaimLifetime lifetime);
// The same, but it takes the slot from whoever holds it.
Result<> steal(World& world, EntityId who, EntityId slot, ClaimLifetime lifetime);
// Does nothing if the slot is not claimed.
void release(World& world, EntityId slot);
void release_all(World& world, EntityId claimant);

void add_claims(Setup& setup);

}  // namespace patina
