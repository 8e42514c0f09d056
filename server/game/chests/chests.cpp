#include "server/game/chests/chests.hpp"

#include "server/game/chests/access.hpp"
#include "server/game/chests/stashes.hpp"
#include "server/game/control/control.hpp"
#include "server/game/cues.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/interaction/object_verbs.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/locks/locks.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"
#include "server/game/vetoes.hpp"

namespace patina {
namespace {

constexpr Key open_cue{74};

// A part of chests and stashes.
struct Chest {
  double range = 0;  // One who has it open may go this far from it.
  bool has_own_verb = false;
};

// On a character.
struct Browsing {
  EntityId chest{};
  bool is_carried = false;  // It is a bag of its own, and closes when it no longer is.

  static Fields fields() {
    return {field<&Browsing::chest>(75, "browsing", Audience::owner),
            field<&Browsing::is_carried>(209, "browses_own_bag", Audience::server)};
  }
};

// On a container that anyone has open.
struct Opened {
  int browsers = 0;

  static Fields fields() {
    return {field<&Opened::browsers>(76, "browsers")
                .within({1, any_count.max})
                .in_stacks(Stacking::own)};
  }
};

bool is_bag(const World& world, EntityId id) {
  const auto* capacity = world.part<Capacity>(id);
  const auto is_container = [](const Compartment& compartment) {
    return compartment.kind == Compartment::Kind::container && compartment.slots > 0;
  };
  return capacity != nullptr && world.part<Item>(id) != nullptr &&
         std::ranges::any_of(capacity->compartments, is_container);
}

bool is_at_hand(const World& world, EntityId who, const Browsing& browsing) {
  const EntityId container = browsing.chest;
  if (!world.alive(container) || world.has<Inert>(who)) return false;
  if (browsing.is_carried) return is_belonging(world, who, container);
  const auto* chest = world.part<Chest>(container);
  return on_ground(world, container) != nullptr && is_openable(world, container) &&
         reach_to(world, whereabouts(world, who), container,
                  chest != nullptr ? chest->range : reach_of(world, who));
}

Result<std::string> chest_prompt(const World& world, EntityId who, EntityId chest,
                                 const std::string& verb) {
  if (open_container_of(world, who) == chest) return "close " + noun_for(world, chest);
  if (is_locked(world, chest))
    return check_key(world, who, chest).map([&] { return "unlock " + noun_for(world, chest); });
  return world.part<Chest>(chest)->has_own_verb ? verb : "open " + noun_for(world, chest);
}

Result<> begin_browsing(World& world, EntityId who, const Browsing& browsing) {
  const EntityId container = browsing.chest;
  PATINA_TRY(ask_vetoes(world, Opening{who, container}));
  PATINA_TRY(unlock(world, who, container));
  PATINA_TRY(provide_storage(world, who, container));
  close_container(world, who);
  world.write<Browsing>(who) = browsing;
  ++world.write<Opened>(container).browsers;
  show_cue(world, open_cue, world.type_of(container).id, whereabouts(world, container),
           root_holder_of(world, container));
  world.raise(Opening{who, container});
  return {};
}

Result<> toggle(World& world, EntityId who, EntityId chest) {
  if (open_container_of(world, who) != chest) return begin_browsing(world, who, {chest});
  close_container(world, who);
  return {};
}

// Takes an item out of the open container, or puts it in.
Result<RequestValue> transfer(World& world, EntityId who, std::span<const Argument> arguments) {
  const EntityId chest = usable_container_of(world, who);
  const EntityId storage = storage_of(world, who, chest);
  if (storage == EntityId::none) return fail("you have no container open");
  const auto id = std::get<EntityId>(arguments[0]);
  const EntityId holder = holder_of(world.get<Place>(id).location);
  if (holder != who && holder != storage) return fail("it is not there");
  const auto to = destination_for(world, holder == who ? storage : who, *world.part<Item>(id));
  if (!to && holder == who) return fail("the {} has no room for it", noun_for(world, chest));
  if (!to) return fail("you cannot carry it as well");
  PATINA_TRY(move_item(world, {id, *to}));
  return {};
}

void close_distant_chests(World& world) {
  for (const EntityId who : world.all_with<Browsing>()) {
    if (usable_container_of(world, who) == EntityId::none) close_container(world, who);
  }
}

// At once, so that no client is sent the contents of a bag that another has just taken.
void follow_bag(World& world, const ItemEvent& event) {
  if (world.has<Opened>(event.item)) close_distant_chests(world);
}

void read_chest(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() != nullptr) return reader.reject("belongs on an object, not on an item");
  type.parts.emplace<Chest>(reader["range"].number({0, 16}, 1.5), reader["verb"].is_text());
  make_interactive(setup, type, reader["verb"].label("open"), toggle, chest_prompt);
}

}  // namespace

EntityId open_container_of(const Scope& scope, EntityId who) {
  const auto* browsing = scope.find<Browsing>(who);
  return browsing != nullptr && scope.alive(browsing->chest) ? browsing->chest : EntityId::none;
}

EntityId usable_container_of(const World& world, EntityId who) {
  const auto* browsing = world.find<Browsing>(who);
  const bool is_usable = browsing != nullptr && is_at_hand(world, who, *browsing) &&
                         !is_locked(world, browsing->chest);
  return is_usable ? browsing->chest : EntityId::none;
}

bool is_openable(const World& world, EntityId id) {
  return world.part<Chest>(id) != nullptr || is_bag(world, id);
}

Result<> open_container(World& world, EntityId who, EntityId container) {
  const EntityId open = usable_container_of(world, who);
  if (open == container) return {};
  const Browsing browsing{container, on_ground(world, container) == nullptr};
  if (browsing.is_carried && open != EntityId::none &&
      holding_of(world, container).holder == storage_of(world, who, open) &&
      !is_at_hand(world, who, browsing)) {
    return fail("take it out first");
  }
  if (!is_at_hand(world, who, browsing)) return fail("there is nothing in reach to open");
  if (browsing.is_carried && !is_bag(world, container))
    return fail("the {} does not open", noun_for(world, container));
  if (world.part<Chest>(container) == nullptr) return begin_browsing(world, who, browsing);
  // It is what the interact key does, and so has the same vetoes.
  PATINA_TRY(ask_vetoes(world, Interacted{who, container}));
  return begin_browsing(world, who, browsing).map([&] { world.raise(Interacted{who, container}); });
}

void close_container(World& world, EntityId who) {
  const auto* browsing = world.find<Browsing>(who);
  if (browsing == nullptr) return;
  const EntityId chest = browsing->chest;
  world.remove<Browsing>(who);
  if (world.has<Opened>(chest) && --world.write<Opened>(chest).browsers == 0)
    world.remove<Opened>(chest);
}

void add_chests(Setup& setup) {
  World& world = setup.world;
  world.declare_local<Browsing>(is_not_the_world);
  world.declare_local<Opened>();
  declare_cue(world, open_cue, "lid");
  world.observe<Departed>([](World& changed, auto& event) { close_container(changed, event.id); });
  world.observe<ItemEvent>(follow_bag);
  world.before_despawn(close_container);
  setup.catalog.assign(Role::open_container, key_of<Browsing>());

  add_verb(setup, {"transfer", {{"ITEM"}}, transfer});
  add_verb(setup, {"open",
                   {{"CONTAINER"}},
                   [](World& changed, EntityId who, std::span<const Argument> arguments) {
                     return open_container(changed, who, std::get<EntityId>(arguments[0])).map([] {
                       return RequestValue();
                     });
                   }});
  add_verb(setup, {"close", {}, [](World& changed, EntityId who, std::span<const Argument>) {
                     close_container(changed, who);
                     return Result<RequestValue>();
                   }});

  setup.each_part("chest", [&](Type& type, const Reader& reader) {
    if (type.part<Capacity>() == nullptr) return reader.reject("needs an 'inventory' part");
    read_chest(setup, type, reader);
  });
  setup.each_part("stash", [&](Type& type, const Reader& reader) {
    if (type.part<Capacity>() != nullptr)
      return reader.reject("cannot be on what holds things itself");
    read_chest(setup, type, reader);
  });
  add_stashes(setup);

  setup.update.add({.name = "chests.browse",
                    .sets = {sets::inputs},
                    .after = {"pickups.interact"},
                    .before = {"requests.apply"},
                    .run_alone = close_distant_chests});
}

}  // namespace patina
