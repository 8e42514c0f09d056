#include "server/game/pickups/pickups.hpp"

#include <array>

#include "server/ecs/each.hpp"
#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/pickups/auto_pickup.hpp"
#include "server/game/pickups/giving.hpp"
#include "server/game/pickups/pads.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

constexpr Range reaches{0, 16};

// A part of the characters that pick things up.
struct Reach {
  double metres = 0;
  bool automatic = true;  // Whether it takes what it walks over.
};

// On those of them that are taking what they walk over, to list them.
struct Collector {
  static Fields fields() { return {}; }
};

// A part of the items that only the interact key takes.
struct ByHandOnly {};

// On a dropped item, until the one who dropped it has left its range.
struct LeftBy {
  EntityId who{};

  static Fields fields() {
    return {field<&LeftBy::who>(32, "left_by", Audience::server).in_stacks(Stacking::ignored)};
  }
};

enum class Manner : std::uint8_t { walking_over, by_hand };

// Where an item goes, and what is put down to make room for it.
struct Exchange {
  Location to{};
  EntityId put_down{};
};

std::optional<Exchange> plan(const World& world, EntityId who, const Type& type, Manner manner) {
  if (manner == Manner::walking_over && type.part<ByHandOnly>() != nullptr) return std::nullopt;
  const Item& item = *type.part<Item>();
  if (const auto to = destination_for(world, who, item)) return Exchange{*to};
  if (manner == Manner::walking_over) return std::nullopt;
  for (const EntityId other : {equipped_by(world, who), carry_rival(world, who, item)}) {
    if (const auto to = destination_for(world, who, item, other)) return Exchange{*to, other};
  }
  return std::nullopt;
}

Result<> carry_out(World& world, EntityId item, const Exchange& exchange) {
  const Move take{item, exchange.to};
  if (exchange.put_down == EntityId::none) return move_item(world, take);
  const Move put_down{exchange.put_down, whereabouts(world, exchange.put_down)};
  return move_items(world, std::array{put_down, take});
}

Result<EntityId> create(World& world, TypeId type, const Exchange& exchange) {
  auto item = spawn_at(world, type, whereabouts(world, holder_of(exchange.to)));
  PATINA_TRY(item);
  const Result<> moved = carry_out(world, *item, exchange);
  if (!moved) world.despawn(*item);
  PATINA_TRY(moved);
  return item;
}

// Whether a pick-up may top up a stack or overflow into a bag, and so is a transaction.
bool may_stow(const World& world, EntityId who, const Type& type, Manner manner) {
  return !world.part<Capacity>(who)->is_plain &&
         (manner == Manner::by_hand || type.part<ByHandOnly>() == nullptr) &&
         has_room_for(world, who, type);
}

// Gives the new item, which is gone if it has topped up a stack.
Result<EntityId> create_and_stow(World& world, EntityId who, TypeId type, TopUp top_up) {
  Result<EntityId> item;
  const auto operations = [&](Transaction& giving) -> Result<> {
    item = giving.create(type, 1, whereabouts(world, who));
    PATINA_TRY(item);
    PATINA_TRY(stow(giving, *item, who, {top_up}));
    return {};
  };
  PATINA_TRY(transact(world, operations));
  return item;
}

bool is_banned(const World& world, EntityId item, Manner manner) {
  const auto& bans = world.resource<PickupBans>();
  const auto applies = [&](PickupBans::Ban ban) { return ban(world, item); };
  return std::ranges::any_of(bans.any, applies) ||
         (manner == Manner::walking_over && std::ranges::any_of(bans.automatic, applies));
}

bool take_item(World& world, EntityId who, EntityId item, Manner manner) {
  const auto* left = world.find<LeftBy>(item);
  if (manner == Manner::walking_over && left != nullptr && left->who == who) return false;
  if (is_banned(world, item, manner)) return false;
  if (may_stow(world, who, world.type_of(item), manner)) {
    const Result<> stowed = transact(world, [&](Transaction& pickup) -> Result<> {
      PATINA_TRY(stow(pickup, item, who, {.partly = true}));
      return {};
    });
    if (stowed || manner == Manner::walking_over) return stowed.has_value();
  }
  const auto exchange = plan(world, who, world.type_of(item), manner);
  if (!exchange) return false;
  const Result<> taken = carry_out(world, item, *exchange);
  return manner == Manner::by_hand ? explain_failure(world, who, taken) : taken.has_value();
}

// Takes one item, if the source still has one that can be taken.
bool take_one(World& world, EntityId who, EntityId source, Manner manner) {
  if (on_ground(world, source) == nullptr) return false;
  const auto* pad = world.part<Pad>(source);
  if (pad == nullptr) return take_item(world, who, source, manner);

  for (std::size_t index = 0; index < carried_by(world, source).size(); ++index) {
    if (take_item(world, who, carried_by(world, source)[index], manner)) return true;
  }
  if (!pad->fresh || world.get<Stock>(source).left == 0) return false;
  const bool stows = may_stow(world, who, world.type(*pad->fresh), manner);
  const auto exchange = plan(world, who, world.type(*pad->fresh), manner);
  if (!stows && !exchange) return false;
  const auto item = stows ? create_and_stow(world, who, *pad->fresh, TopUp::first)
                          : create(world, *pad->fresh, *exchange);
  if (manner == Manner::by_hand) explain_failure(world, who, item);
  if (!item) return false;
  note_maker(world, *item, source);
  world.raise(Produced{*item});
  draw_stock(world, source);
  return true;
}

bool is_still_near_dropper(const World& world, EntityId item) {
  const EntityId who = world.get<LeftBy>(item).who;
  const Ground* dropper = on_ground(world, who);
  const Ground* dropped = on_ground(world, item);
  return dropper != nullptr && dropped != nullptr && !world.has<Away>(who) &&
         within_range(*dropper, *dropped, reach_of(world, who));
}

void forget_distant(World& world, std::span<const EntityId> drops) {
  std::vector<EntityId> forgotten;
  each_using<LeftBy, Place>(world, drops, [&](EntityId item) {
    if (!is_still_near_dropper(world, item)) forgotten.push_back(item);
  });
  for (const EntityId item : forgotten) world.remove<LeftBy>(item);
}

std::vector<EntityId> drops_of(const World& world, EntityId who) {
  std::vector<EntityId> drops;
  for (const EntityId item : world.store_of<LeftBy>().ids()) {
    if (world.get<LeftBy>(item).who == who) drops.push_back(item);
  }
  return drops;
}

// The collectors that may have room, and where they stand.
std::vector<Grid::Entry> find_seekers(const World& world) {
  const std::span<const EntityId> collectors = world.store_of<Collector>().ids();
  std::vector<Grid::Entry> seekers;
  seekers.reserve(collectors.size());
  each_using<Inventory>(world, collectors, [&](EntityId who) {
    if (!may_have_room(world, who)) return;
    if (const Ground* place = on_ground(world, who)) seekers.push_back({who, spot_of(place->at)});
  });
  return seekers;
}

constexpr AutoPickup::Rules walking_over_rules{
    [](const Type& type) {
      return type.part<Item>() != nullptr ? type.part<ByHandOnly>() == nullptr
                                          : type.part<Pad>() != nullptr;
    },
    [](const World& world, EntityId who, const Type& type) {
      return world.part<Capacity>(who)->is_plain
                 ? plan(world, who, type, Manner::walking_over).has_value()
                 : may_stow(world, who, type, Manner::walking_over);
    },
    [](const World& world, EntityId item) { return is_banned(world, item, Manner::walking_over); },
    [](World& world, EntityId who, EntityId source) {
      return take_one(world, who, source, Manner::walking_over);
    }};

void walk_over(World& world) {
  forget_distant(world, world.store_of<LeftBy>().ids());
  AutoPickup pickup(world, walking_over_rules);
  world.resource<Grid>().each_searcher(find_seekers(world), [&](const Grid::Entry& seeker) {
    if (!world.has<Inert>(seeker.id)) pickup.add(seeker.id, reach_of(world, seeker.id));
  });
  pickup.run();
}

void note_drops(World& world, const ItemEvent& event) {
  using Kind = ItemEvent::Kind;
  if (event.kind == Kind::picked_up) world.remove<LeftBy>(event.item);
  if (event.kind == Kind::dropped || event.kind == Kind::thrown)
    leave_behind(world, event.holder, event.item);
}

}  // namespace

std::optional<Taking> plan_taking(const World& world, EntityId who, EntityId source) {
  const auto plan_type = [&](const Type& type) -> std::optional<Taking> {
    if (may_stow(world, who, type, Manner::by_hand)) return Taking{type.id};
    const auto exchange = plan(world, who, type, Manner::by_hand);
    if (!exchange) return std::nullopt;
    return Taking{type.id, exchange->put_down};
  };
  const auto plan_item = [&](EntityId item) -> std::optional<Taking> {
    if (is_banned(world, item, Manner::by_hand)) return std::nullopt;
    return plan_type(world.type_of(item));
  };
  const auto* pad = world.part<Pad>(source);
  if (pad == nullptr) return plan_item(source);
  for (const EntityId item : carried_by(world, source)) {
    if (const auto taking = plan_item(item)) return taking;
  }
  if (!pad->fresh || world.get<Stock>(source).left == 0) return std::nullopt;
  return plan_type(world.type(*pad->fresh));
}

bool take_by_hand(World& world, EntityId who, EntityId source) {
  return take_one(world, who, source, Manner::by_hand);
}

void leave_behind(World& world, EntityId who, EntityId item) {
  if (world.has<Collector>(who) && on_ground(world, item) != nullptr)
    world.write<LeftBy>(item).who = who;
}

bool can_collect(const Scope& scope, EntityId who) { return scope.part<Reach>(who) != nullptr; }

double reach_of(const Scope& scope, EntityId who) {
  const auto* reach = scope.part<Reach>(who);
  return reach != nullptr ? std::min(stat_from(scope, who, "reach", reach->metres), reaches.max)
                          : 0;
}

void set_collecting(Scope& scope, EntityId who, bool on) {
  const auto* reach = scope.part<Reach>(who);
  if (on && reach != nullptr && reach->automatic) scope.write<Collector>(who);
  if (!on) scope.remove<Collector>(who);
}

Result<EntityId> give(World& world, EntityId holder, TypeId type) {
  const std::string& name = world.type(type).name;
  const auto* item = world.type(type).part<Item>();
  if (item == nullptr) return fail("{} is not an item", name);
  if (world.part<Capacity>(holder) == nullptr) {
    return fail("{} has no inventory", world.type_of(holder).name);
  }
  if (world.has<Inert>(holder)) return fail("{} cannot take anything now", raw(holder));
  if (!world.part<Capacity>(holder)->is_plain && has_room_for(world, holder, world.type(type)))
    return create_and_stow(world, holder, type, TopUp::never);
  if (const auto to = destination_for(world, holder, *item)) return create(world, type, {*to});
  if (carry_rival(world, holder, *item) == EntityId::none) return fail("no room for {}", name);
  return fail("no room for {}: the limit of the group '{}' is {}", name, item->carry_group,
              item->carry_limit);
}

void add_pickups(Setup& setup) {
  World& world = setup.world;
  add_pads(setup);
  world.add_resource<PickupBans>();
  world.declare<Collector>();
  world.declare<LeftBy>();
  declare_stat(setup, "reach", "m");
  world.observe<ItemEvent>(note_drops);
  world.observe<Teleported>([](World& changed, const Teleported& event) {
    changed.remove<LeftBy>(event.id);
    if (changed.has<Collector>(event.id)) forget_distant(changed, drops_of(changed, event.id));
  });

  setup.each_type("item", [](Type& type, const Reader& reader) {
    if (!reader["auto_pickup"].flag(true)) type.parts.emplace<ByHandOnly>();
  });
  setup.each_part("collector", [&](Type& type, const Reader& reader) {
    const Reach& reach = type.parts.emplace<Reach>(reader["reach"].number(reaches, 1),
                                                   reader["automatic"].flag(true));
    set_base(type, "reach", reach.metres);
    if (type.part<Capacity>() == nullptr) reader.reject("needs an 'inventory' part");
    if (reach.automatic) world.starts_with(type, Collector{});
  });

  setup.update.add({.name = "pickups.walk_over", .sets = {sets::pickup}, .run_alone = walk_over});
}

}  // namespace patina
