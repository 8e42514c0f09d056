// Scripts' systems and sets in the game's schedules.

#include <algorithm>
#include <utility>
#include <variant>

#include "common/text.hpp"
#include "server/script/bindings.hpp"
#include "server/script/queries.hpp"
#include "server/script/run_conditions.hpp"

namespace patina {
namespace {

constexpr std::size_t max_parameters = 16;
constexpr std::size_t max_orderings = 64;
// Systems and sets, in one mod.
constexpr std::size_t max_scheduled = 1024;

struct ResourceParameter {
  const ScriptComponent* resource = nullptr;
  Access::Mode mode{};
};

using Parameter = std::variant<Query, ResourceParameter>;

// Its function is its user value.
struct Draft {
  static constexpr const char* lua_name = "System";

  std::string label{};
  std::vector<Parameter> parameters{};
  RunCondition condition{};
  std::vector<std::string> after{};
  std::vector<std::string> before{};
  std::vector<std::string> sets{};
  bool exclusive = false;
};

struct ScheduleHandle {
  static constexpr const char* lua_name = "Schedule";

  Schedules::value_type* named = nullptr;
};

Schedule& schedule_at(lua_State* lua) { return object_at<ScheduleHandle>(lua, 1).named->second; }

std::string label_at(lua_State* lua, int index) {
  or_raise(lua, check_name(text_at(lua, index)));
  return std::string(text_at(lua, index));
}

std::string system_name(const Mod& mod, const Script& script, std::string_view label) {
  if (script.entity == the_world) return fmt::format("{}:{}", mod.name(), label);
  return fmt::format("{}:{}@{}#{}", mod.name(), label, script.name, raw(script.entity));
}

std::string set_name(const Mod& mod, std::string_view name) {
  return fmt::format("script.{}.{}", mod.name(), name);
}

// A script may leave out the prefix of what is its own, or its mod's.
std::string full_name(const Schedule& schedule, const Mod& mod, const Script& script,
                      const std::string& name, bool of_set = false) {
  for (const Script* owner : {&script, &std::as_const(*mod.scripts.front())}) {
    if (!of_set && schedule.has_system(system_name(mod, *owner, name)))
      return system_name(mod, *owner, name);
  }
  return schedule.has_set(set_name(mod, name)) ? set_name(mod, name) : name;
}

Result<> check_parameters(const Draft& draft) {
  const auto& parameters = draft.parameters;
  for (auto one = parameters.begin(); one != parameters.end(); ++one) {
    for (auto other = one + 1; other != parameters.end(); ++other) {
      const auto* ours = std::get_if<ResourceParameter>(&*one);
      const auto* theirs = std::get_if<ResourceParameter>(&*other);
      if (ours != nullptr && theirs != nullptr && ours->resource == theirs->resource &&
          std::max(ours->mode, theirs->mode) == Access::Mode::write) {
        return fail("it asks for {} twice, once to write", ours->resource->name);
      }
      if (ours != nullptr || theirs != nullptr) continue;
      if (const auto* component = contested(std::get<Query>(*one), std::get<Query>(*other))) {
        return fail(
            "two of its queries conflict: they could reach {} of one entity, and one writes it; "
            "keep them apart with `with` and `without`",
            component->name);
      }
    }
  }
  return {};
}

Access access_of(const Draft& draft, const Mod& mod) {
  Access access;
  access.take_turns_on(&mod);
  draft.condition.declare_reads(access);
  for (const Parameter& parameter : draft.parameters) {
    if (const auto* resource = std::get_if<ResourceParameter>(&parameter)) {
      access.grant(*resource->resource->store, resource->mode);
      continue;
    }
    for (const auto& [component, test, mode] : std::get<Query>(parameter).terms) {
      access.grant(*component->store, test == Query::Test::changed ? Access::Mode::read : mode);
    }
  }
  return access;
}

struct Running {
  Draft draft;
  std::shared_ptr<Callback> callback;

  bool is_due(const Scope& scope) {
    const auto is_there = [](const Parameter& parameter) {
      const auto* resource = std::get_if<ResourceParameter>(&parameter);
      return resource == nullptr || resource->resource->store->has(the_world);
    };
    return callback->is_live() && std::ranges::all_of(draft.parameters, is_there) &&
           draft.condition.decide(scope);
  }

  void run(Scope& scope) const {
    callback->mod->run(*callback,
                       {draft.exclusive ? Rights::everything : Rights::parameters, &scope},
                       [&](lua_State* lua) {
                         for (const Parameter& parameter : draft.parameters) {
                           if (const auto* resource = std::get_if<ResourceParameter>(&parameter)) {
                             push_fields(lua, *resource->resource, the_world,
                                         resource->mode == Access::Mode::write);
                           } else {
                             push_rows(lua, std::get<Query>(parameter), scope.last_run());
                           }
                         }
                         lua_call(lua, static_cast<int>(draft.parameters.size()), 0);
                       });
  }
};

Result<> check_room(const Mod& mod) {
  std::size_t count = 0;
  for (const auto& script : mod.scripts) count += script->scheduled.size();
  if (count < max_scheduled) return {};
  return fail("a mod may have {} systems and sets", max_scheduled);
}

// Gives whether there was one.
bool withdraw(Mod& mod, Script& script, Schedule& schedule, const std::string& name) {
  const auto entry = std::ranges::find_if(script.scheduled, [&](const Scheduled& other) {
    return other.schedule == &schedule && other.name == name;
  });
  if (entry == script.scheduled.end()) return false;
  if (entry->callback) mod.stop(*entry->callback);
  script.scheduled.erase(entry);
  return true;
}

Result<> install(Schedule& schedule, const std::shared_ptr<Running>& running) {
  const Draft& draft = running->draft;
  Mod& mod = *running->callback->mod;
  Script& script = *running->callback->script;
  if (!script.loaded) return {};
  PATINA_TRY(check_parameters(draft));
  PATINA_TRY(check_room(mod));
  const std::string name = system_name(mod, script, draft.label);
  System system{.name = name, .access = access_of(draft, mod)};
  for (const std::string& set : draft.sets)
    system.sets.push_back(full_name(schedule, mod, script, set, true));
  for (const std::string& other : draft.after)
    system.after.push_back(full_name(schedule, mod, script, other));
  for (const std::string& other : draft.before)
    system.before.push_back(full_name(schedule, mod, script, other));
  system.condition = [running](const Scope& scope) { return running->is_due(scope); };
  if (draft.exclusive) system.run_alone = [running](World& world) { running->run(world); };
  if (!draft.exclusive) system.run = [running](Scope& scope) { running->run(scope); };
  PATINA_TRY(schedule.insert(std::move(system)));
  if (withdraw(mod, script, schedule, name)) {
    mod.report_warning(fmt::format("{}: the system '{}' overwrites an earlier one of that name",
                                   running->callback->place, draft.label));
  }
  script.scheduled.push_back({&schedule, name, running->callback});
  return {};
}

// A system that is refused is reported, and the script goes on.
int add(lua_State* lua) {
  Schedule& schedule = schedule_at(lua);
  Mod& mod = Mod::of(lua);
  const auto& draft = object_at<Draft>(lua, 2);
  mod.charge(10'000);
  lua_getiuservalue(lua, 2, 1);
  const auto running = std::make_shared<Running>(
      Running{draft, mod.keep(lua, -1, fmt::format("the system '{}'", draft.label))});
  mod.when_safe(lua, [&mod, &schedule, running] {
    const Result<> installed = install(schedule, running);
    if (installed) return;
    mod.report_error(fmt::format("{}: {} does not run: {}", running->callback->place,
                                 running->callback->role, printable(installed.error())));
    mod.stop(*running->callback);
  });
  push(lua, system_name(mod, *mod.call().script, draft.label));
  return 1;
}

void add_name(lua_State* lua, int index, std::vector<std::string>& names) {
  if (names.size() == max_orderings)
    raise(lua, "one system or set may be ordered against {} others", max_orderings);
  names.emplace_back(truncated(text_at(lua, index), 1024));
}

int add_set(lua_State* lua) {
  Schedule& schedule = schedule_at(lua);
  Mod& mod = Mod::of(lua);
  mod.charge(10'000);
  SystemSet set{set_name(mod, label_at(lua, 2))};
  each_member(lua, 3, {"after", "before"}, [&](const std::string& key) {
    std::vector<std::string>& names = key == "after" ? set.after : set.before;
    if (!lua_istable(lua, -1)) return add_name(lua, -1, names);
    for (lua_Integer index = 1; lua_rawgeti(lua, -1, index) != LUA_TNIL; ++index, lua_pop(lua, 1))
      add_name(lua, -1, names);
  });
  push(lua, set.name);
  mod.when_safe(lua, [&mod, &schedule, set, script = mod.call().script,
                      place = place_of_caller(lua)]() mutable {
    if (!script->loaded) return;
    for (auto* names : {&set.after, &set.before}) {
      for (std::string& name : *names) name = full_name(schedule, mod, *script, name);
    }
    const Result<> inserted = check_room(mod).and_then([&] { return schedule.insert_set(set); });
    if (!inserted)
      return mod.report_error(fmt::format("{}: the set {} is refused: {}", place, set.name,
                                          printable(inserted.error())));
    withdraw(mod, *script, schedule, set.name);
    script->scheduled.push_back({&schedule, set.name});
  });
  return 1;
}

int remove(lua_State* lua) {
  Schedule& schedule = schedule_at(lua);
  Mod& mod = Mod::of(lua);
  mod.when_safe(lua, [&mod, &schedule, typed = std::string(text_at(lua, 2)),
                      caller = mod.call().script, place = place_of_caller(lua)] {
    const std::string name = full_name(schedule, mod, *caller, typed);
    bool owned = false;
    for (const auto& script : mod.scripts) owned = withdraw(mod, *script, schedule, name) || owned;
    if (owned) return schedule.remove(name);
    mod.report_warning(fmt::format("{}: '{}' is not removed, as it is no system or set of this mod",
                                   place, typed));
  });
  return 0;
}

template <bool of_set>
int find(lua_State* lua) {
  const Schedule& schedule = schedule_at(lua);
  const Mod& mod = Mod::of(lua);
  const std::string name =
      full_name(schedule, mod, *mod.call().script, std::string(text_at(lua, 2)), of_set);
  (of_set ? schedule.has_set(name) : schedule.has_system(name)) ? push(lua, name)
                                                                : lua_pushnil(lua);
  return 1;
}

int systems(lua_State* lua) {
  Mod::of(lua).charge(10'000);
  push_array(lua, schedule_at(lua).names());
  return 1;
}

int dot(lua_State* lua) {
  Mod::of(lua).charge(10'000);
  push(lua, schedule_at(lua).graph(object_at<ScheduleHandle>(lua, 1).named->first));
  return 1;
}

std::vector<std::string> schedule_names(lua_State* lua) {
  std::vector<std::string> names;
  for (const auto& [name, schedule] : Mod::of(lua).home().resource<Schedules>())
    names.push_back(name);
  return names;
}

int schedule_named(lua_State* lua) {
  auto& all = Mod::of(lua).home().write_resource<Schedules>();
  const std::string_view name = text_at(lua, 1);
  const auto found = all.find(name);
  if (found == all.end())
    raise(lua, "there is no schedule '{}'{}", name, did_you_mean(name, schedule_names(lua)));
  push_object(lua, ScheduleHandle{&*found});
  return 1;
}

int list_schedules(lua_State* lua) {
  push_array(lua, schedule_names(lua));
  return 1;
}

int new_system(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  push_object(lua, Draft{label_at(lua, 1)}, 1);
  lua_pushvalue(lua, 2);
  lua_setiuservalue(lua, -2, 1);
  return 1;
}

// Each of a system's methods changes it, and gives it back.
template <void (*change)(lua_State*, Draft&)>
int method(lua_State* lua) {
  auto& draft = object_at<Draft>(lua, 1);
  change(lua, draft);
  if (draft.parameters.size() > max_parameters) {
    draft.parameters.pop_back();
    raise(lua, "a system may have {} parameters", max_parameters);
  }
  lua_settop(lua, 1);
  return 1;
}

void take_query(lua_State* lua, Draft& draft) {
  or_raise(lua, check_query(object_at<Query>(lua, 2)));
  draft.parameters.emplace_back(object_at<Query>(lua, 2));
}

template <Access::Mode mode>
void take_resource(lua_State* lua, Draft& draft) {
  draft.parameters.emplace_back(ResourceParameter{&resource_at(lua, 2), mode});
}

template <std::vector<std::string> Draft::*list>
void take_name(lua_State* lua, Draft& draft) {
  add_name(lua, 2, draft.*list);
}

void take_condition(lua_State* lua, Draft& draft) {
  draft.condition.add(lua, object_at<RunCondition>(lua, 2));
}
void make_exclusive(lua_State* /*lua*/, Draft& draft) { draft.exclusive = true; }

}  // namespace

void bind_schedules(Binder& binder) {
  binder.functions(
      {{"schedule", schedule_named}, {"schedules", list_schedules}, {"system", new_system}});
  binder.methods<ScheduleHandle>({{"add", add},
                                  {"add_set", add_set},
                                  {"remove", remove},
                                  {"find", find<false>},
                                  {"find_set", find<true>},
                                  {"systems", systems},
                                  {"dot", dot}});
  binder.methods<Draft>({{"query", method<take_query>},
                         {"resource", method<take_resource<Access::Mode::write>>},
                         {"resource_read", method<take_resource<Access::Mode::read>>},
                         {"run_if", method<take_condition>},
                         {"after", method<take_name<&Draft::after>>},
                         {"before", method<take_name<&Draft::before>>},
                         {"in_set", method<take_name<&Draft::sets>>},
                         {"exclusive", method<make_exclusive>}});
}

}  // namespace patina
