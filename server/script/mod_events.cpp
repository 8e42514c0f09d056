// The events that mods define for themselves and each other, raised at once or by a saved timer.

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "server/script/bindings.hpp"
#include "server/script/hooks.hpp"
#include "server/script/plain_data.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

constexpr std::size_t max_events = 1024;
constexpr std::size_t max_timers = 8192;

constexpr Key id_key{1};
constexpr Key due_key{2};
constexpr Key event_key{3};
constexpr Key arguments_key{4};

// A resource.
struct ModTimers {
  struct Waiting {
    std::string event{};
    PlainTable arguments{};
  };

  // By the first tick that finds it done, and then by id. One waits while its pack is missing.
  std::map<std::pair<Tick, std::int64_t>, Waiting> waiting;
  std::int64_t last_id = 0;
  std::int64_t last_loaded_id = 0;  // Of those from before this start or reload.
  bool are_ringing = false;
};

struct NamedHook {
  const std::string* name = nullptr;  // Null for one of a pack that is not loaded.
  const Hook* hook = nullptr;
};

NamedHook own_event_at(lua_State* lua, int index) {
  const Hook* hook = hook_at(lua, index);
  for (const auto& [name, other] : Mod::of(lua).home().resource<Hooks>().by_name) {
    if (&other != hook) continue;
    if (name.find(':') == std::string::npos) raise(lua, "only the game raises '{}'", name);
    return {&name, hook};
  }
  return {};
}

PushDetails with_arguments(const PlainTable& arguments) {
  return [&arguments](lua_State* lua) { return push_arguments(lua, arguments); };
}

int declare(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  World& world = mod.setup(lua).world;
  or_raise(lua, check_id(text_at(lua, 1)));
  const std::string bare = lower_case(text_at(lua, 1));
  const std::string name = mod.name() + ":" + bare;
  const auto& hooks = world.resource<Hooks>().by_name;
  if (hooks.contains(bare) || (hooks.contains(name) && hooks.at(name).awaited_at.empty()))
    raise(lua, "there is already an event '{}'", bare);
  if (hooks.size() >= max_events) raise(lua, "there may be {} events", max_events);
  add_hook(world, name, {.has_vetoes = true});
  push(lua, name);
  return 1;
}

int emit(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  if (mod.call().rights == Rights::declaring) to_change(lua);
  mod.charge(200);
  const Hook* hook = own_event_at(lua, 1).hook;
  PlainTable arguments = arguments_at(lua, 2);
  if (hook == nullptr) return 0;
  mod.defer(lua, [&world = mod.home(), hook, arguments = std::move(arguments)] {
    announce(world, *hook, {}, with_arguments(arguments));
  });
  return 0;
}

int allows(lua_State* lua) {
  const World& world = to_read(lua);
  const Hook* hook = own_event_at(lua, 1).hook;
  const PlainTable arguments = arguments_at(lua, 2);
  return answer(lua,
                hook != nullptr ? ask(world, *hook, {}, with_arguments(arguments)) : Result<>());
}

void ring(World& world, EntityId /*timed*/) {
  auto& timers = world.write_resource<ModTimers>();
  const auto& hooks = world.resource<Hooks>().by_name;
  timers.are_ringing = true;
  for (auto next = timers.waiting.begin();
       next != timers.waiting.end() && next->first.first <= world.now() + 1;) {
    if (!has_pack_of(world, next->second.event)) {
      ++next;
      continue;
    }
    const auto due = timers.waiting.extract(next);
    if (const auto hook = hooks.find(due.mapped().event); hook != hooks.end())
      announce(world, hook->second, {}, with_arguments(due.mapped().arguments));
    next = timers.waiting.upper_bound(due.key());
  }
  timers.are_ringing = false;
}

// One wake-up serves all that are due in a tick.
void add_timer(World& world, Tick due, std::int64_t id, ModTimers::Waiting timer) {
  auto& waiting = world.write_resource<ModTimers>().waiting;
  const auto same_tick = waiting.lower_bound({due, 0});
  if (same_tick == waiting.end() || same_tick->first.first != due)
    world.at(due - 1, {the_world, ring});
  waiting.emplace(std::pair{due, id}, std::move(timer));
}

int after(lua_State* lua) {
  World& world = to_change(lua);
  const Ticks ticks = world.rate().ticks(number_at(lua, 1, duration_range.min, duration_range.max));
  const std::string* event = own_event_at(lua, 2).name;
  if (event == nullptr) raise(lua, "the pack of '{}' is not loaded", text_at(lua, 2));
  ModTimers::Waiting timer{*event, arguments_at(lua, 3)};
  auto& timers = world.write_resource<ModTimers>();
  // Or each reload would add one more.
  if (world.resource<Mods>().is_starting) {
    Mod::of(lua).charge(std::ssize(timers.waiting));
    for (const auto& [key, other] : timers.waiting) {
      if (key.second > timers.last_loaded_id || other.event != timer.event ||
          other.arguments != timer.arguments)
        continue;
      lua_pushinteger(lua, key.second);
      return 1;
    }
  }
  if (timers.waiting.size() >= max_timers) raise(lua, "{} timers are already waiting", max_timers);
  add_timer(world, world.now() + (timers.are_ringing ? 1 : 0) + std::max<Ticks>(ticks, 1),
            ++timers.last_id, std::move(timer));
  lua_pushinteger(lua, timers.last_id);
  return 1;
}

int cancel(lua_State* lua) {
  auto& waiting = to_change(lua).write_resource<ModTimers>().waiting;
  const lua_Integer id = luaL_checkinteger(lua, 1);
  Mod::of(lua).charge(std::ssize(waiting));
  const auto is_it = [id](const auto& entry) { return entry.first.second == id; };
  lua_pushboolean(lua, static_cast<int>(std::erase_if(waiting, is_it) > 0));
  return 1;
}

// The first entry has only the last id.
std::vector<Bundle> pack_timers(const World& world) {
  const auto& timers = world.resource<ModTimers>();
  if (timers.last_id == 0) return {};
  std::vector<Bundle> packed(1);
  packed.front().set(id_key, timers.last_id);
  for (const auto& [key, timer] : timers.waiting) {
    Bundle& entry = packed.emplace_back();
    entry.set(id_key, key.second);
    entry.set(due_key, std::int64_t{raw(key.first)});
    entry.set(event_key, timer.event);
    entry.set(arguments_key, timer.arguments);
  }
  return packed;
}

void unpack_timers(World& world, const std::vector<Bundle>& packed) {
  auto& timers = world.write_resource<ModTimers>();
  const auto whole = [](const Bundle& entry, Key key) {
    return std::clamp<std::int64_t>(entry.get<std::int64_t>(key), 1,
                                    static_cast<std::int64_t>(any_number.max));
  };
  for (const Bundle& entry : packed) {
    timers.last_id = std::max(timers.last_id, whole(entry, id_key));
    if (entry.find(event_key) == nullptr) continue;
    add_timer(world, Tick{whole(entry, due_key)}, whole(entry, id_key),
              {entry.get<std::string>(event_key), entry.get<PlainTable>(arguments_key)});
  }
  timers.last_loaded_id = timers.last_id;
}

}  // namespace

void add_mod_events(Setup& setup) {
  setup.world.add_resource<ModTimers>();
  setup.world.write_resource<Keepsakes>().push_back({"mod_timers", pack_timers, unpack_timers});
}

void bind_mod_events(Binder& binder) {
  binder.functions({{"event", declare},
                    {"emit", emit},
                    {"allows", allows},
                    {"after", after},
                    {"cancel", cancel}});
}

}  // namespace patina
