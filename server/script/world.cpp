// What scripts can read of the world, and do to it.

#include <algorithm>

#include "server/game/actions/actions.hpp"
#include "server/game/chests/stashes.hpp"
#include "server/game/control/control.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/items/setting_down.hpp"
#include "server/game/names/names.hpp"
#include "server/game/pickups/giving.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/grid.hpp"
#include "server/game/space/space.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/stowing.hpp"
#include "server/game/walking/walking.hpp"
#include "server/script/bindings.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

Property property_at(lua_State* lua, const World& world, int index) {
  const std::string name(text_at(lua, index));
  const auto& known = world.resource<Properties>().by_name;
  for (const std::string& exact : {Mod::of(lua).name() + ":" + name, name}) {
    if (const auto found = known.find(exact); found != known.end()) return found->second;
  }
  Mod::of(lua).charge(2000);
  return or_raise(lua, find_property(world, name));
}

int get(lua_State* lua) {
  const World& world = to_read(lua);
  const auto value = property_at(lua, world, 2).get(world, entity_at(lua, 1, world));
  value ? push_value(lua, *value) : lua_pushnil(lua);
  return 1;
}

int set(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId id = entity_at(lua, 1, world);
  const Property property = property_at(lua, world, 2);
  const std::string_view name = text_at(lua, 2);
  if (!property.set) raise(lua, "'{}' is read-only", name);
  const auto present = property.get(world, id);
  if (!present) return answer<void>(lua, fail("{} has no '{}'", world.type_of(id).name, name));
  return answer(lua,
                property.set(world, id,
                             value_at(lua, 3, property.takes_reals ? Value(0.0) : *present, name)));
}

int alive(lua_State* lua) {
  const auto id = static_cast<EntityId>(lua_tointeger(lua, 1));
  lua_pushboolean(lua, static_cast<int>(id != the_world && to_read(lua).alive(id)));
  return 1;
}

// An older save may have a name of digits, which must not stand in for that id.
int find(lua_State* lua) {
  const World& world = to_read(lua);
  const bool is_number = lua_type(lua, 1) == LUA_TNUMBER;
  const auto id = static_cast<EntityId>(lua_tointeger(lua, 1));
  const EntityId by_id = world.alive(id) && id != the_world ? id : EntityId::none;
  const std::string_view text = text_at(lua, 1);
  const bool is_digits = text.find_first_not_of("0123456789") == std::string_view::npos;
  const bool means_id = is_number || (is_digits && by_id != EntityId::none);
  const EntityId named = means_id ? EntityId::none : find_named(world, text);
  push(lua, named != EntityId::none ? named : by_id);
  return 1;
}

int is(lua_State* lua) {
  const World& world = to_read(lua);
  lua_pushboolean(lua,
                  static_cast<int>(world.type_of(entity_at(lua, 1, world)).id == type_at(lua, 2)));
  return 1;
}

int carried(lua_State* lua) {
  const World& world = to_read(lua);
  const auto items = belongings_of(world, entity_at(lua, 1, world));
  push_array(lua, std::vector(items.begin(), items.end()));
  return 1;
}

int near(lua_State* lua) {
  const World& world = to_read(lua);
  const EntityId centre = entity_at(lua, 1, world);
  const Ground place = whereabouts(world, centre);
  const double metres = number_at(lua, 2, 0, 128);
  std::vector<std::pair<double, EntityId>> found;
  world.resource<Grid>().each_near(place.at, metres, [&](EntityId id) {
    const Ground& other = *on_ground(world, id);
    if (id != centre && within_range(place, other, metres))
      found.emplace_back(distance(place.at, other.at), id);
  });
  Mod::of(lua).charge(std::ssize(found) * 20);
  std::ranges::sort(found);
  std::vector<EntityId> ids(found.size());
  std::ranges::transform(found, ids.begin(), &std::pair<double, EntityId>::second);
  push_array(lua, ids);
  return 1;
}

int spawn(lua_State* lua) {
  World& world = to_change(lua);
  Mod::of(lua).charge(400);
  const TypeId type = type_at(lua, 1);
  or_raise(lua, check_spawnable(world, type));
  return answer_made(lua, spawn_at(world, type, ground_at(lua, 2)));
}

int despawn(lua_State* lua) {
  to_change(lua).despawn(static_cast<EntityId>(luaL_checkinteger(lua, 1)));
  return 0;
}

int move(lua_State* lua) {
  if (!lua_isnoneornil(lua, 3)) return run_operation(lua, "move");
  World& world = to_change(lua);
  const EntityId id = entity_at(lua, 1, world);
  const EntityId holder = entity_at(lua, 2, world);
  const auto* item = world.part<Item>(id);
  if (item == nullptr) return answer<void>(lua, fail("{} is not an item", world.type_of(id).name));
  const auto* capacity = world.has<Inert>(holder) ? nullptr : world.part<Capacity>(holder);
  const auto to = capacity != nullptr ? destination_for(world, holder, *item, id) : std::nullopt;
  if (!to && capacity != nullptr && !capacity->is_plain) {
    return answer(lua, transact(world, [&](Transaction& moving) -> Result<> {
                    PATINA_TRY(stow(moving, id, holder, {TopUp::last}));
                    return {};
                  }));
  }
  return answer(lua, to ? move_item(world, {id, *to})
                        : fail("{} has no room for it", world.type_of(holder).name));
}

int drop(lua_State* lua) {
  if (!lua_isnoneornil(lua, 2)) return run_operation(lua, "drop");
  World& world = to_change(lua);
  const EntityId id = entity_at(lua, 1, world);
  return answer(lua, move_item(world, {id, whereabouts(world, id)}));
}

int teleport_to(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId id = entity_at(lua, 1, world);
  return answer(lua, set_down(world, id, ground_at(lua, 2, whereabouts(world, id).floor)));
}

int do_harm(lua_State* lua) {
  World& world = to_change(lua);
  harm(world, entity_at(lua, 1, world),
       {number_at(lua, 2, 0, Health::amounts.max), DamageType::blunt,
        std::get<EntityId>(value_at(lua, 3, EntityId::none, "attacker"))});
  return 0;
}

int do_heal(lua_State* lua) {
  World& world = to_change(lua);
  heal(world, entity_at(lua, 1, world), number_at(lua, 2, 0, Health::amounts.max));
  return 0;
}

int label(lua_State* lua) {
  const World& world = to_read(lua);
  push(lua, lua_type(lua, 1) == LUA_TSTRING ? label_of(world, type_at(lua, 1))
                                            : label_of(world, entity_at(lua, 1, world)));
  return 1;
}

int offers(lua_State* lua) {
  const World& world = to_read(lua);
  const EntityId who = entity_at(lua, 1, world);
  push_array(lua, world.has<Trading>(who) ? offers_of(world, who) : std::vector<EntityId>());
  return 1;
}

const ActionLook& action_at(lua_State* lua, int index, const World& world) {
  return world.resource<Catalog>().actions[definition_named(lua, "action", text_at(lua, index))];
}

int holding(lua_State* lua) {
  const World& world = to_read(lua);
  lua_pushboolean(
      lua, static_cast<int>(is_holding(world, entity_at(lua, 1, world), action_at(lua, 2, world))));
  return 1;
}

int stop_own_action(lua_State* lua) {
  World& world = to_change(lua);
  stop_action(world, entity_at(lua, 1, world), action_at(lua, 2, world));
  return 0;
}

// ENTITY METRES [DEGREES]
int shove(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId id = entity_at(lua, 1, world);
  const Angle way = lua_isnoneornil(lua, 3) ? whereabouts(world, id).facing
                                            : Angle::from_degrees(number_at(lua, 3, -1e6, 1e6));
  if (!world.has<Away>(id)) knock_back(world, id, way.direction() * number_at(lua, 2, -20, 20));
  return 0;
}

int tick(lua_State* lua) {
  lua_pushinteger(lua, raw(Mod::of(lua).home().now()));
  return 1;
}

int tick_rate(lua_State* lua) {
  lua_pushinteger(lua, Mod::of(lua).home().rate().per_second);
  return 1;
}

}  // namespace

Ground ground_at(lua_State* lua, int index, int usual_floor) {
  constexpr double far = 1e6;
  return {{number_at(lua, index, -far, far), number_at(lua, index + 1, -far, far)},
          lua_isnoneornil(lua, index + 2)
              ? usual_floor
              : static_cast<int>(number_at(lua, index + 2, 0, MapSize::max_floors - 1))};
}

void bind_world(Binder& binder) {
  binder.functions({{"tick", tick},       {"tick_rate", tick_rate},
                    {"alive", alive},     {"find", find},
                    {"is", is},           {"get", get},
                    {"carried", carried}, {"near", near},
                    {"set", set},         {"spawn", spawn},
                    {"despawn", despawn}, {"move", move},
                    {"drop", drop},       {"teleport", teleport_to},
                    {"harm", do_harm},    {"heal", do_heal},
                    {"label", label},     {"offers", offers},
                    {"holding", holding}, {"stop_action", stop_own_action},
                    {"push", shove}});
}

}  // namespace patina
