#include "server/game/trade/invitations.hpp"

#include "server/game/control/control.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr double invitation_seconds = 30;

// A part of characters.
struct Trader {
  double range = 0;
};

// On the one who has asked.
struct Invitation {
  EntityId other{};
  Tick end = Tick::never;  // The first tick without it.

  static Fields fields() {
    return {field<&Invitation::other>(228, "trade_wanted_with", Audience::server),
            field<&Invitation::end>(229, "trade_wanted_until", Audience::server)};
  }
};

// On the one who was asked, for its player to be told.
struct Invited {
  EntityId by{};

  static Fields fields() { return {field<&Invited::by>(230, "trade_asked_by", Audience::owner)}; }
};

void withdraw_invitation(World& world, EntityId who) {
  const auto* invitation = world.find<Invitation>(who);
  if (invitation == nullptr) return;
  if (trade_asker_of(world, invitation->other) == who) world.remove<Invited>(invitation->other);
  world.remove<Invitation>(who);
}

void expire(World& world, EntityId who) {
  const auto* invitation = world.find<Invitation>(who);
  if (invitation != nullptr && invitation->end <= world.now() + 1) withdraw_invitation(world, who);
}

void await_expiry(World& world, EntityId who) {
  world.at(world.get<Invitation>(who).end - 1, {who, expire});
}

void read_trader(Setup& setup, Type& type, const Reader& whole) {
  const Reader reader = whole["trade"];
  if (reader.is_false() || type.part<Capacity>() == nullptr) return;
  setup.look(type).trade_range =
      type.parts.emplace<Trader>(reader["range"].number({0.5, 32}, 4)).range;
}

}  // namespace

Result<> check_partners(const World& world, EntityId who, EntityId other) {
  if (other == who) return fail("you cannot trade with yourself");
  const auto* own = world.part<Trader>(who);
  if (own == nullptr) return fail("you cannot trade");
  const auto* theirs = world.part<Trader>(other);
  const auto is_present = [&](EntityId id) {
    return on_ground(world, id) != nullptr && !world.has<Away>(id) && !world.has<Inert>(id);
  };
  if (theirs == nullptr || !is_present(who) || !is_present(other) ||
      !reach_to(world, whereabouts(world, who), other, std::min(own->range, theirs->range))) {
    return fail("they are not near enough, or do not trade");
  }
  return {};
}

bool invite(World& world, EntityId who, EntityId other) {
  withdraw_invitation(world, who);
  if (const auto* theirs = world.find<Invitation>(other);
      theirs != nullptr && theirs->other == who) {
    withdraw_invitation(world, other);
    return true;
  }
  world.write<Invitation>(who) = {other, world.now() + world.rate().ticks(invitation_seconds)};
  world.write<Invited>(other).by = who;
  await_expiry(world, who);
  return false;
}

void forget_invitations(World& world, EntityId who) {
  withdraw_invitation(world, who);
  withdraw_invitation(world, trade_asker_of(world, who));
  world.remove<Invited>(who);
}

EntityId trade_asker_of(const Scope& scope, EntityId who) {
  const auto* invited = scope.find<Invited>(who);
  return invited != nullptr ? invited->by : EntityId::none;
}

void add_invitations(Setup& setup) {
  World& world = setup.world;
  world.declare_local<Invitation>(is_not_the_world);
  world.declare_local<Invited>(is_not_the_world);
  setup.catalog.assign(Role::trade_asker, key_of<Invited>());
  world.observe<Spawned, Invitation>(
      [](World& changed, auto& event) { await_expiry(changed, event.id); });
  world.observe<Departed>(
      [](World& changed, auto& event) { forget_invitations(changed, event.id); });
  world.before_despawn(withdraw_invitation);
  setup.each_type("character",
                  [&](Type& type, const Reader& reader) { read_trader(setup, type, reader); });
}

}  // namespace patina
