// The game's events as scripts hear them, and what scripts put off until later.

#include <algorithm>
#include <array>

#include "server/game/actions/actions.hpp"
#include "server/game/chat/chat.hpp"
#include "server/game/crafting/crafting.hpp"
#include "server/game/health/harm_vetoes.hpp"
#include "server/game/interaction/object_verbs.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/maps/zones.hpp"
#include "server/game/players/players.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/transaction.hpp"
#include "server/game/use/use.hpp"
#include "server/game/vetoes.hpp"
#include "server/script/bindings.hpp"
#include "server/script/hooks.hpp"

namespace patina {
namespace {

// In the order of ItemEvent::Kind.
constexpr std::array item_event_names{"picked_up", "equipped", "unequipped", "stored",
                                      "dropped",   "thrown",   "used",       "worn",
                                      "taken_off", "attached", "detached"};

void hook_items(World& world) {
  std::array<const Hook*, item_event_names.size()> hooks{};
  std::ranges::transform(item_event_names, hooks.begin(), [&](const char* name) {
    return &add_hook(world, name, {.has_vetoes = true, .names_the_mod = true});
  });
  world.observe<ItemEvent>([hooks](World& in, const ItemEvent& event) {
    announce(in, *hooks[raw(event.kind)], {event.item, event.holder});
  });
  const auto allows = [hooks](const World& in, const ItemEvent& event) {
    return ask(in, *hooks[raw(event.kind)], {event.item, event.holder});
  };
  world.write_resource<MoveVetoes>().checks.emplace_back(
      [allows](const World& in, const Move& move) -> Result<> {
        const Location from = in.get<Place>(move.item).location;
        for (const ItemEvent& event : events_of(move, from)) PATINA_TRY(allows(in, event));
        for (const ItemEvent& event : gear_events_of(in, move, from)) PATINA_TRY(allows(in, event));
        return {};
      });
  world.write_resource<UseVetoes>().checks.emplace_back(
      [allows](const World& in, EntityId item, EntityId user) {
        return allows(in, {ItemEvent::Kind::used, item, user}).has_value();
      });
  world.observe<StackEvent>(
      [&split = add_hook(world, "split"), &merged = add_hook(world, "merged")](
          World& in, const StackEvent& event) {
        announce(in, event.kind == StackEvent::Kind::split ? split : merged,
                 {event.into, event.from}, [&](lua_State* lua) {
                   lua_pushinteger(lua, event.count);
                   return 1;
                 });
      });
}

void hook_entities(World& world) {
  world.observe<Spawned>([&hook = add_hook(world, "spawned")](World& in, const Spawned& event) {
    if (!event.has_travelled) announce(in, hook, {event.id});
  });
  world.observe<Arrived>(
      [&joined = add_hook(world, "joined"), &returned = add_hook(world, "returned")](
          World& in, const Arrived& event) {
        announce(in, event.returns ? returned : joined, {event.id});
      });
  world.observe<Departed>([&hook = add_hook(world, "left")](World& in, const Departed& event) {
    announce(in, hook, {event.id});
  });
  world.observe<Died>([&hook = add_hook(world, "died")](World& in, const Died& event) {
    announce(in, hook, {event.id, event.killer});
  });
  world.observe<ClaimEvent>([&claimed = add_hook(world, "claimed"),
                             &released = add_hook(world, "released", {.outlives_subject = true})](
                                World& in, const ClaimEvent& event) {
    announce(in, event.claimed ? claimed : released, {event.claimant, event.slot, event.object});
  });
  world.observe<ZoneEvent>(
      [&entered = add_hook(world, "entered"), &exited = add_hook(world, "exited")](
          World& in, const ZoneEvent& event) {
        announce(in, event.entered ? entered : exited, {event.who}, with_text(*event.zone));
      });
  world.observe<ActionEnded>([&hook = add_hook(world, "action_ended", {.is_from_players = true})](
                                 World& in, const ActionEnded& event) {
    announce(in, hook, {event.who}, with_text(event.action->name));
  });
}

// `call(to, event)` gives `to` the event's subjects and details, and returns what that does.
template <class Event, class Call>
void hook_with_vetoes(World& world, const char* name, Call call) {
  const Hook& hook = add_hook(world, name, {.has_vetoes = true, .is_from_players = true});
  world.observe<Event>([&hook, call](World& in, const Event& event) {
    call([&](Subjects subjects,
             const PushDetails& details) { return announce(in, hook, subjects, details); },
         event);
  });
  add_veto<Event>(world, [&hook, call](const World& in, const Event& event) {
    return call([&](Subjects subjects,
                    const PushDetails& details) { return ask(in, hook, subjects, details); },
                event);
  });
}

void hook_requests(World& world) {
  hook_with_vetoes<ActionStarted>(world, "action", [](const auto& to, const ActionStarted& event) {
    return to({event.who}, with_text(event.action->name));
  });
  hook_with_vetoes<Interacted>(world, "interacted", [](const auto& to, const Interacted& event) {
    return to({event.who, event.object}, with_text(event.verb));
  });
  hook_with_vetoes<Opening>(world, "opened", [](const auto& to, const Opening& event) {
    return to({event.who, event.object}, {});
  });
  hook_with_vetoes<Crafted>(world, "crafted", [](const auto& to, const Crafted& event) {
    return to({event.who}, with_text(event.recipe->name));
  });
  hook_with_vetoes<Traded>(world, "traded", [](const auto& to, const Traded& event) {
    return to({event.one, event.other}, {});
  });

  const Hook& said = add_hook(world, "said", {.has_vetoes = true, .is_from_players = true});
  auto& listeners = world.write_resource<SpeechListeners>();
  listeners.is_anyone_listening = [&said] { return said.is_heard(); };
  listeners.all.emplace_back([&said](World& in, const Said& event) {
    announce(in, said, {event.speaker}, with_text(event.text));
  });
  add_veto<Said>(world, [&said](const World& in, const Said& event) {
    return ask(in, said, {event.speaker}, with_text(event.text));
  });
}

void adjust(lua_State* lua, const World& world, EntityId victim, Harm& harm) {
  lua_createtable(lua, 0, 3);
  lua_pushnumber(lua, harm.amount);
  lua_setfield(lua, -2, "amount");
  push(lua, name_of(harm.type));
  lua_setfield(lua, -2, "type");
  push(lua, world.alive(harm.attacker) ? harm.attacker : EntityId::none);
  lua_setfield(lua, -2, "attacker");
  // The table goes below the function too, to be read afterwards.
  lua_insert(lua, -2);
  push(lua, victim);
  lua_pushvalue(lua, -3);
  lua_call(lua, 2, 0);
  lua_getfield(lua, -1, "amount");
  harm.amount =
      std::clamp(std::get<double>(value_at(lua, -1, 0.0, "amount")), 0.0, Health::amounts.max);
}

void hook_harm(World& world) {
  const Hook& hurt = add_hook(world, "hurt", {.has_adjusters = true});
  world.observe<Hurt>([&hurt](World& in, const Hurt& event) {
    announce(in, hurt, {event.id, event.attacker}, [&](lua_State* lua) {
      lua_pushnumber(lua, event.amount);
      return 1;
    });
  });
  world.write_resource<HarmAdjusters>().all.emplace_back(
      [&hurt](World& in, EntityId victim, Harm& harm) {
        for (const auto& callback : Hook::Listeners(hurt.adjusters)) {
          if (!in.resource<Mods>().started || !concerns(*callback, {victim, harm.attacker}))
            continue;
          callback->mod->run(*callback, {Rights::fields},
                             [&](lua_State* lua) { adjust(lua, in, victim, harm); });
        }
      });
}

int later(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  if (mod.call().rights == Rights::declaring) mod.world(lua, Rights::everything);
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_settop(lua, 1);
  mod.charge(100);
  Callback callback{&mod, mod.call().script, LUA_NOREF, place_of_caller(lua),
                    "what that line leaves for later"};
  callback.reference = luaL_ref(lua, LUA_REGISTRYINDEX);
  mod.defer(lua, [&mod, callback]() mutable {
    if (callback.is_live() && !mod.failed_later.contains(callback.place) &&
        !mod.run(callback, {Rights::everything}, [](lua_State* state) { lua_call(state, 0, 0); })) {
      mod.failed_later.insert(callback.place);
    }
    mod.stop(callback);
  });
  return 0;
}

}  // namespace

void add_events(Setup& setup) {
  hook_items(setup.world);
  hook_entities(setup.world);
  hook_requests(setup.world);
  hook_harm(setup.world);
}

void bind_events(Binder& binder) { binder.functions({{"later", later}}); }

}  // namespace patina
