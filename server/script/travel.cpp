// Journeys to other worlds, as scripts start, forbid and hear of them.

#include "server/game/travel/travel.hpp"

#include "proto/storage/journey.hpp"
#include "server/game/vetoes.hpp"
#include "server/script/bindings.hpp"
#include "server/script/hooks.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

std::vector<EntityId> party_at(lua_State* lua, int index, const World& world) {
  if (!lua_istable(lua, index)) return {entity_at(lua, index, world)};
  if (lua_rawlen(lua, index) > max_party) raise(lua, "a party may have {} players", max_party);
  std::vector<EntityId> party;
  for (lua_Integer at = 1; lua_rawgeti(lua, index, at) != LUA_TNIL; ++at, lua_pop(lua, 1))
    party.push_back(entity_at(lua, lua_gettop(lua), world));
  lua_pop(lua, 1);
  return party;
}

int start_journey(lua_State* lua) {
  World& world = to_change(lua);
  return answer(lua, travel(world, party_at(lua, 1, world), text_at(lua, 2)));
}

int this_world(lua_State* lua) {
  const auto& membership = to_read(lua).resource<Membership>();
  if (!membership.has_joined()) return 0;
  push(lua, destination_name(membership.enrolment.world));
  push(lua, membership.enrolment.world);
  return 2;
}

int all_worlds(lua_State* lua) {
  const auto& list = to_read(lua).resource<Membership>().destinations.list;
  Mod::of(lua).charge(std::ssize(list));
  lua_newtable(lua);
  for (const Destination& destination : list) {
    push(lua, destination.is_transient ? "transient" : "lasting");
    lua_setfield(lua, -2, destination.name.c_str());
  }
  return 1;
}

}  // namespace

void add_travel_hooks(World& world) {
  const Hook& departing = add_hook(world, "departing", {.has_vetoes = true});
  world.observe<Departing>([&departing](World& in, const Departing& event) {
    announce(in, departing, {event.who}, with_text(*event.destination));
  });
  add_veto<Departing>(world, [&departing](const World& in, const Departing& event) {
    return ask(in, departing, {event.who}, with_text(*event.destination));
  });
  world.observe<Travelled>([&hook = add_hook(world, "arrived")](World& in, const Travelled& event) {
    announce(in, hook, {event.who}, [&](lua_State* lua) {
      push(lua, *event.source);
      event.refusal->empty() ? lua_pushnil(lua) : push(lua, *event.refusal);
      return 2;
    });
  });
}

void bind_travel(Binder& binder) {
  binder.functions({{"travel", start_journey}, {"world", this_world}, {"worlds", all_worlds}});
}

}  // namespace patina
