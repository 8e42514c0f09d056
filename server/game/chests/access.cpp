#include "server/game/chests/access.hpp"

#include "server/game/chests/chests.hpp"
#include "server/game/chests/stashes.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

auto out_of_reach() { return fail("it is out of reach"); }

EntityId open_storage_of(const World& world, EntityId who) {
  return storage_of(world, who, usable_container_of(world, who));
}

// What is attached to a thing is as near as that thing.
EntityId host_of(const World& world, EntityId item) {
  for (const Compartment* in = compartment_of(world, item);
       in != nullptr && in->kind == Compartment::Kind::mount &&
       world.part<Item>(holding_of(world, item).holder) != nullptr;
       in = compartment_of(world, item)) {
    item = holding_of(world, item).holder;
  }
  return item;
}

}  // namespace

bool is_belonging(const World& world, EntityId who, EntityId item) {
  const Compartment* around =
      world.has<Place>(item) ? compartment_around(world, item, who) : nullptr;
  return around != nullptr && around->kind != Compartment::Kind::stash;
}

Result<> check_access(const World& world, EntityId who, EntityId item) {
  if (is_belonging(world, who, item)) return {};
  const EntityId host = host_of(world, item);
  if (on_ground(world, host) == nullptr) {
    // A character that opens as a chest keeps its stashes to itself.
    if (holding_of(world, host).holder == open_storage_of(world, who) &&
        !world.part<Item>(host)->traits.is_stash) {
      return {};
    }
    return out_of_reach();
  }
  if (!is_in_reach(world, who, host)) return out_of_reach();
  if (world.part<Item>(host) == nullptr) return fail("{} cannot be carried", label_of(world, host));
  const auto applies = [&](PickupBans::Ban ban) { return ban(world, host); };
  if (std::ranges::any_of(world.resource<PickupBans>().any, applies))
    return fail("{} cannot be taken now", label_of(world, host));
  return {};
}

Result<EntityId> accessible_holder(const World& world, EntityId who, EntityId holder) {
  const EntityId storage = open_storage_of(world, who);
  if (storage != EntityId::none && (holder == storage || holder == open_container_of(world, who)))
    return storage;
  if (holder != who && !is_belonging(world, who, holder)) {
    if (on_ground(world, holder) == nullptr && check_access(world, who, holder))
      return fail("take {} out first", label_of(world, holder));
    if (!is_in_reach(world, who, holder)) return out_of_reach();
    if (is_openable(world, holder)) return fail("{} is not open", label_of(world, holder));
    if (world.has<Hands>(holder)) return fail("only a trade can give things to another character");
    return fail("{} is not a container that opens", label_of(world, holder));
  }
  if (world.part<Capacity>(holder) == nullptr)
    return fail("{} holds nothing", label_of(world, holder));
  return holder;
}

}  // namespace patina
