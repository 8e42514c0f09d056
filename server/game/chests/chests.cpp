#include "server/game/chests/chests.hpp"

#include "server/game/control/control.hpp"
#include "server/game/cues.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/bodies.hpp"

namespace patina {
namespace {

constexpr Key open_cue{74};

// A part.
struct Chest {
  double range = 0;  // One who has it open may go this far from it.
  bool has_own_verb = false;
};

// On a character.
struct Browsing {
  EntityId chest{};

  static Fields fields() { return {field<&Browsing::chest>(75, "browsing", Audience::owner)}; }
};

// On a chest that anyone has open.
struct Opened {
  int browsers = 0;

  static Fields fields() {
    return {field<&Opened::browsers>(76, "browsers").within({1, any_count.max})};
  }
};

void stop_browsing(World& world, EntityId who) {
  const auto* browsing = world.find<Browsing>(who);
  if (browsing == nullptr) return;
  const EntityId chest = browsing->chest;
  world.remove<Browsing>(who);
  if (world.has<Opened>(chest) && --world.write<Opened>(chest).browsers == 0)
    world.remove<Opened>(chest);
}

bool is_browsing(const World& world, EntityId who, EntityId chest) {
  return world.has<Browsing>(who) && world.get<Browsing>(who).chest == chest;
}

Result<std::string> describe(const World& world, EntityId who, EntityId chest,
                             const std::string& verb) {
  if (is_browsing(world, who, chest)) return "close " + noun_for(world, chest);
  return world.part<Chest>(chest)->has_own_verb ? verb : "open " + noun_for(world, chest);
}

void toggle(World& world, EntityId who, EntityId chest) {
  const bool was_open = is_browsing(world, who, chest);
  stop_browsing(world, who);
  if (was_open) return;
  world.write<Browsing>(who).chest = chest;
  ++world.write<Opened>(chest).browsers;
  show_cue(world, open_cue, world.type_of(chest).id, whereabouts(world, chest), chest);
}

bool can_browse(const World& world, EntityId who, EntityId chest) {
  const auto* part = world.part<Chest>(chest);
  return part != nullptr && !world.has<Inert>(who) &&
         reach_to(world, whereabouts(world, who), chest, part->range);
}

// Takes an item out of the open chest, or puts it in.
Result<RequestValue> transfer(World& world, EntityId who, std::span<const Argument> arguments) {
  const EntityId chest = open_container_of(world, who);
  if (!can_browse(world, who, chest)) return fail("you have no container open");
  const auto id = std::get<EntityId>(arguments[0]);
  const EntityId holder = holder_of(world.get<Place>(id).location);
  if (holder != who && holder != chest) return fail("it is not there");
  const auto to = destination_for(world, holder == who ? chest : who, *world.part<Item>(id));
  if (!to && holder == who) return fail("the {} has no room for it", noun_for(world, chest));
  if (!to) return fail("you cannot carry it as well");
  PATINA_TRY(move_item(world, {id, *to}));
  return {};
}

void close_distant(World& world) {
  for (const EntityId who : world.all_with<Browsing>()) {
    if (!can_browse(world, who, world.get<Browsing>(who).chest)) stop_browsing(world, who);
  }
}

}  // namespace

EntityId open_container_of(const Scope& scope, EntityId who) {
  const auto* browsing = scope.find<Browsing>(who);
  return browsing != nullptr && scope.alive(browsing->chest) ? browsing->chest : EntityId::none;
}

void add_chests(Setup& setup) {
  World& world = setup.world;
  world.declare<Browsing>(is_not_the_world);
  world.declare<Opened>();
  declare_cue(world, open_cue, "lid");
  world.observe<Departed>([](World& changed, auto& event) { stop_browsing(changed, event.id); });
  world.before_despawn(stop_browsing);
  add_verb(setup, {"transfer", {{"ITEM"}}, transfer});
  setup.catalog.assign(Role::open_container, key_of<Browsing>());
  setup.each_part("chest", [&](Type& type, const Reader& reader) {
    if (type.part<Capacity>() == nullptr) return reader.reject("needs an 'inventory' part");
    if (type.part<Item>() != nullptr) return reader.reject("belongs on an object, not on an item");
    type.parts.emplace<Chest>(reader["range"].number({0, 16}, 1.5), reader["verb"].is_text());
    make_interactive(setup, type, reader["verb"].label("open"), toggle, describe);
    setup.look(type).item_verb = "transfer";
  });
  setup.update.add({.name = "chests.browse",
                    .sets = {sets::inputs},
                    .after = {"pickups.interact"},
                    .before = {"requests.apply"},
                    .run_alone = close_distant});
}

}  // namespace patina
