// Scripts' systems and sets in the game's schedules.

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/script/bindings.hpp"
#include "server/script/condition_states.hpp"
#include "server/script/systems.hpp"

namespace patina {
namespace {

// Systems and sets, in one mod.
constexpr std::size_t max_scheduled = 1024;

struct ScheduleHandle {
  static constexpr const char* lua_name = "Schedule";

  Schedules::value_type* named = nullptr;
};

Schedule& schedule_at(lua_State* lua) { return object_at<ScheduleHandle>(lua, 1).named->second; }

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
  release_condition(mod, script, *entry);
  script.scheduled.erase(entry);
  return true;
}

Result<> install(Schedule& schedule, const Draft& draft,
                 const std::shared_ptr<Callback>& callback) {
  Mod& mod = *callback->mod;
  Script& script = *callback->script;
  if (!script.loaded) return {};
  PATINA_TRY(check_parameters(draft));
  PATINA_TRY(check_room(mod));
  const std::string name = system_name(mod, script, draft.label);
  const Scheduled scheduled{&schedule, name, callback,
                            std::make_shared<RunCondition>(draft.condition)};
  System system = make_system(scheduled, draft);
  for (const std::string& set : draft.sets)
    system.sets.push_back(full_name(schedule, mod, script, set, true));
  for (const std::string& other : draft.after)
    system.after.push_back(full_name(schedule, mod, script, other));
  for (const std::string& other : draft.before)
    system.before.push_back(full_name(schedule, mod, script, other));
  PATINA_TRY(schedule.insert(std::move(system)));
  if (withdraw(mod, script, schedule, name)) {
    mod.report_warning(fmt::format("{}: the system '{}' overwrites an earlier one of that name",
                                   callback->place, draft.label));
  }
  script.scheduled.push_back(scheduled);
  track_condition(mod, script, scheduled);
  return {};
}

// A system that is refused is reported, and the script goes on.
int add_to_schedule(lua_State* lua) {
  Schedule& schedule = schedule_at(lua);
  Mod& mod = Mod::of(lua);
  const auto& draft = object_at<Draft>(lua, 2);
  mod.charge(10'000);
  lua_getiuservalue(lua, 2, 1);
  const auto callback = mod.keep(lua, -1, fmt::format("the system '{}'", draft.label));
  mod.when_safe(lua, [&mod, &schedule, draft, callback] {
    const Result<> installed = install(schedule, draft, callback);
    if (installed) return;
    mod.report_error(fmt::format("{}: {} does not run: {}", callback->place, callback->role,
                                 printable(installed.error())));
    mod.stop(*callback);
  });
  push(lua, system_name(mod, *mod.call().script, draft.label));
  return 1;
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

int remove_from_schedule(lua_State* lua) {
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

}  // namespace

void bind_schedules(Binder& binder) {
  binder.functions({{"schedule", schedule_named}, {"schedules", list_schedules}});
  binder.methods<ScheduleHandle>({{"add", add_to_schedule},
                                  {"add_set", add_set},
                                  {"remove", remove_from_schedule},
                                  {"find", find<false>},
                                  {"find_set", find<true>},
                                  {"systems", systems},
                                  {"dot", dot}});
}

}  // namespace patina
