// Scripts' handlers of events, their vetoes, and what they put off until later.

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "server/game/crafting/crafting.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/players/players.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/transaction.hpp"
#include "server/game/use/use.hpp"
#include "server/script/bindings.hpp"

namespace patina {
namespace {

// The first are in the order of ItemEvent::Kind.
constexpr std::array event_names{
    "picked_up", "equipped", "unequipped", "stored",  "dropped", "thrown",  "used",  "worn",
    "taken_off", "attached", "detached",   "spawned", "joined",  "hurt",    "died",  "claimed",
    "released",  "left",     "returned",   "split",   "merged",  "crafted", "traded"};
enum class Event : std::uint8_t {
  spawned = raw(ItemEvent::Kind::detached) + 1,
  joined,
  hurt,
  died,
  claimed,
  released,
  left,
  returned,
  split,
  merged,
  crafted,
  traded
};
constexpr std::size_t item_events = raw(Event::spawned);

using Listeners = std::vector<std::shared_ptr<Callback>>;
using Subjects = std::initializer_list<EntityId>;

// A resource.
struct Hooks {
  std::array<Listeners, event_names.size()> handlers;
  std::array<Listeners, item_events> vetoes;
};

// An entity's script hears only of what names its entity.
bool concerns(const Callback& callback, Subjects subjects) {
  const EntityId own = callback.script->entity;
  return own == the_world || std::ranges::find(subjects, own) != subjects.end();
}

void call_with(lua_State* lua, Subjects subjects, int results, const Value* detail = nullptr) {
  for (const EntityId id : subjects) push(lua, id);
  if (detail != nullptr) push_value(lua, *detail);
  lua_call(lua, static_cast<int>(subjects.size()) + (detail != nullptr ? 1 : 0), results);
}

// A handler is not told of what an earlier one has despawned, unless it is a release.
void tell(World& world, std::size_t event, Subjects subjects, const Value* detail = nullptr) {
  const Listeners& listeners = world.resource<Hooks>().handlers[event];
  if (listeners.empty() || !world.resource<Mods>().started || *subjects.begin() == the_world)
    return;
  for (const auto& callback : Listeners(listeners)) {
    if (event != raw(Event::released) && !world.alive(*subjects.begin())) return;
    if (!concerns(*callback, subjects)) continue;
    callback->mod->run(*callback, {Rights::everything},
                       [&](lua_State* lua) { call_with(lua, subjects, 0, detail); });
  }
}

Result<> ask(const World& world, const ItemEvent& event) {
  const Subjects subjects{event.item, event.holder};
  for (const auto& callback : Listeners(world.resource<Hooks>().vetoes[raw(event.kind)])) {
    if (!callback->is_live() || !concerns(*callback, subjects) || !world.resource<Mods>().started)
      continue;
    Result<> verdict;
    const bool answered = callback->mod->run_veto(*callback, [&](lua_State* lua) {
      call_with(lua, subjects, 1);
      if (lua_toboolean(lua, -1) == 0) return;
      const bool has_reason = lua_type(lua, -1) == LUA_TSTRING;
      verdict =
          fail("the mod {} forbids it{}{}", callback->mod->name(), has_reason ? ": " : "",
               has_reason ? printable(truncated(text_at(lua, -1), Bundle::max_text_bytes)) : "");
    });
    // Scripts can read this reason, so it leaves out the error, whose path differs in a replay.
    if (!answered) return fail("the mod {} forbids it: its veto has failed", callback->mod->name());
    PATINA_TRY(verdict);
  }
  return {};
}

template <bool is_veto>
int listen(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  const std::vector<std::string> names(
      event_names.begin(), is_veto ? event_names.begin() + item_events : event_names.end());
  const std::string_view name = text_at(lua, 1);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    raise(lua, "there is no {}event '{}'{}", is_veto ? "item " : "", name,
          did_you_mean(name, names));
  const auto event = static_cast<std::size_t>(found - names.begin());
  auto& hooks = mod.home().write_resource<Hooks>();
  mod.when_safe(lua,
                [&listeners = is_veto ? hooks.vetoes[event] : hooks.handlers[event],
                 callback = mod.keep(
                     lua, 2, fmt::format("the {} of '{}'", is_veto ? "veto" : "handler", name))] {
                  std::erase_if(listeners, [](const auto& other) { return !other->is_live(); });
                  listeners.push_back(callback);
                });
  return 0;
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
  World& world = setup.world;
  world.add_resource<Hooks>();
  world.observe<ItemEvent>([](World& in, const ItemEvent& event) {
    tell(in, raw(event.kind), {event.item, event.holder});
  });
  world.observe<Spawned>(
      [](World& in, const Spawned& event) { tell(in, raw(Event::spawned), {event.id}); });
  world.observe<Arrived>([](World& in, const Arrived& event) {
    tell(in, raw(event.returns ? Event::returned : Event::joined), {event.id});
  });
  world.observe<Departed>(
      [](World& in, const Departed& event) { tell(in, raw(Event::left), {event.id}); });
  world.observe<Hurt>(
      [](World& in, const Hurt& event) { tell(in, raw(Event::hurt), {event.id, event.attacker}); });
  world.observe<Died>(
      [](World& in, const Died& event) { tell(in, raw(Event::died), {event.id, event.killer}); });
  world.observe<ClaimEvent>([](World& in, const ClaimEvent& event) {
    tell(in, raw(event.claimed ? Event::claimed : Event::released),
         {event.claimant, event.slot, event.object});
  });
  world.observe<StackEvent>([](World& in, const StackEvent& event) {
    const Value count{std::int64_t{event.count}};
    const bool is_split = event.kind == StackEvent::Kind::split;
    tell(in, raw(is_split ? Event::split : Event::merged), {event.into, event.from}, &count);
  });
  world.observe<Crafted>([](World& in, const Crafted& event) {
    const Value recipe{event.recipe->name};
    tell(in, raw(Event::crafted), {event.who}, &recipe);
  });
  world.observe<Traded>([](World& in, const Traded& event) {
    tell(in, raw(Event::traded), {event.one, event.other});
  });

  world.write_resource<MoveVetoes>().checks.emplace_back(
      [](const World& in, const Move& move) -> Result<> {
        const Location from = in.get<Place>(move.item).location;
        for (const ItemEvent& event : events_of(move, from)) PATINA_TRY(ask(in, event));
        for (const ItemEvent& event : gear_events_of(in, move, from)) PATINA_TRY(ask(in, event));
        return {};
      });
  world.write_resource<UseVetoes>().checks.emplace_back(
      [](const World& in, EntityId item, EntityId user) {
        return ask(in, {ItemEvent::Kind::used, item, user}).has_value();
      });
}

void bind_events(Binder& binder) {
  binder.functions({{"on", listen<false>}, {"veto", listen<true>}, {"later", later}});
}

}  // namespace patina
