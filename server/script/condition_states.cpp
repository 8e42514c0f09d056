#include "server/script/condition_states.hpp"

#include <algorithm>

#include "server/script/run_conditions.hpp"

namespace patina {
namespace {

using Kind = RunCondition::Kind;

// Of systems that no loaded script has.
constexpr std::size_t max_unused = 16'384;

struct SystemId {
  EntityId entity{};
  std::string mod{};
  std::string script{};
  std::string schedule{};
  std::string name{};

  friend auto operator<=>(const SystemId&, const SystemId&) = default;
};

struct State {
  std::shared_ptr<RunCondition> condition{};
  // Its script added it while loading, and so will add it again at the next load.
  bool added_on_load = false;
  Tick last_added = Tick::never;
  bool in_use = false;
};

// A resource.
struct ConditionStates {
  std::map<SystemId, State> by_system;
  bool resumed = false;
};

struct SavedState {
  // A timer, or with no period a `run_once`.
  struct Part {
    Ticks period = 0;
    Tick due = Tick::never;
    bool spent = false;

    static Fields fields() {
      return {field<&Part::period>(1, "period"), field<&Part::due>(2, "due"),
              field<&Part::spent>(3, "spent")};
    }
  };

  EntityId entity{};
  std::string mod{};
  std::string script{};
  std::string schedule{};
  std::string name{};
  bool added_on_load = false;
  Tick last_added = Tick::never;
  std::vector<Part> parts{};

  static Fields fields() {
    return {field<&SavedState::entity>(1, "entity"),
            field<&SavedState::mod>(2, "mod"),
            field<&SavedState::script>(3, "script"),
            field<&SavedState::schedule>(4, "schedule"),
            field<&SavedState::name>(5, "name"),
            field<&SavedState::added_on_load>(6, "added_on_load"),
            field<&SavedState::last_added>(7, "last_added"),
            list_field<&SavedState::parts>(8, "parts", Audience::server)};
  }
};

Bundle pack_state(const SystemId& id, const State& state) {
  static const Fields fields = SavedState::fields();
  SavedState saved{id.entity,           id.mod,          id.script, id.schedule, id.name,
                   state.added_on_load, state.last_added};
  for (const Kind kind : {Kind::timer, Kind::once}) {
    for (const RunCondition* part : state.condition->parts_of_kind(kind))
      saved.parts.push_back({part->period, part->due, part->spent});
  }
  Bundle packed;
  pack_fields(fields, &saved, Audience::server, packed);
  return packed;
}

std::vector<Bundle> pack_states(const World& world) {
  std::vector<Bundle> packed;
  for (const auto& [id, state] : world.resource<ConditionStates>().by_system)
    packed.push_back(pack_state(id, state));
  return packed;
}

std::vector<Bundle> pack_states_of(const World& world, EntityId entity) {
  const auto& states = world.resource<ConditionStates>().by_system;
  std::vector<Bundle> packed;
  for (auto entry = states.lower_bound({entity});
       entry != states.end() && entry->first.entity == entity; ++entry)
    packed.push_back(pack_state(entry->first, entry->second));
  return packed;
}

void unpack_states(World& world, const std::vector<Bundle>& packed) {
  const Fields fields = SavedState::fields();
  const Ticks longest = world.rate().ticks(interval_range.max);
  for (const Bundle& bundle : packed) {
    SavedState saved;
    unpack_fields(fields, bundle, &saved);
    const auto condition = std::make_shared<RunCondition>();
    for (const SavedState::Part& part : saved.parts) {
      // A save may hold any number.
      const Ticks period = std::clamp<Ticks>(part.period, 0, longest);
      condition->parts.push_back({.kind = period > 0 ? Kind::timer : Kind::once,
                                  .period = period,
                                  .due = std::clamp(part.due, Tick::never, world.now() + period),
                                  .spent = part.spent});
    }
    const SystemId id{saved.entity, saved.mod, saved.script, saved.schedule, saved.name};
    world.write_resource<ConditionStates>().by_system[id] = {condition, saved.added_on_load,
                                                             saved.last_added};
  }
}

SystemId id_of(const Mod& mod, const Script& script, const Scheduled& system) {
  SystemId id{script.entity, mod.name(), script.name, "", system.name};
  for (const auto& [name, schedule] : mod.home().resource<Schedules>()) {
    if (&schedule == system.schedule) id.schedule = name;
  }
  return id;
}

bool has_state(const Scheduled& system) {
  return system.condition && !(system.condition->parts_of_kind(Kind::timer).empty() &&
                               system.condition->parts_of_kind(Kind::once).empty());
}

// Also one that is kept for a missing pack, as its place is reserved.
bool exists(const Entities& entities, EntityId id) {
  return index_of(id) < entities.indexes() && entities.id_at(index_of(id)) == id;
}

void drop_obsolete(World& world) {
  auto& states = world.write_resource<ConditionStates>().by_system;
  const auto is_loaded = [&](const std::string& name) {
    return std::ranges::any_of(world.resource<Mods>().all,
                               [&](const auto& mod) { return mod->name() == name; });
  };
  std::erase_if(states, [&](const auto& entry) {
    const auto& [id, state] = entry;
    return !state.in_use &&
           (!exists(world.entities(), id.entity) || (!state.added_on_load && is_loaded(id.mod)));
  });
  std::vector<std::pair<Tick, SystemId>> unused;
  for (const auto& [id, state] : states) {
    if (!state.in_use) unused.emplace_back(state.last_added, id);
  }
  std::ranges::sort(unused, std::greater());
  for (; unused.size() > max_unused; unused.pop_back()) states.erase(unused.back().second);
}

}  // namespace

void add_condition_states(Setup& setup) {
  setup.world.add_resource<ConditionStates>();
  setup.world.write_resource<Keepsakes>().push_back(
      {"run_conditions", pack_states, unpack_states, false, pack_states_of, SavedState::fields});
}

void resume_conditions(World& world) {
  auto& states = world.write_resource<ConditionStates>();
  for (const auto& mod : world.resource<Mods>().all) {
    for (const auto& script : mod->scripts) {
      for (const Scheduled& system : script->scheduled) {
        if (!has_state(system)) continue;
        State& state = states.by_system[id_of(*mod, *script, system)];
        if (state.condition) system.condition->resume(*state.condition);
        state = {system.condition, true, world.now(), true};
      }
    }
  }
  states.resumed = true;
  drop_obsolete(world);
}

void track_condition(const Mod& mod, const Script& script, const Scheduled& system) {
  auto& states = mod.home().write_resource<ConditionStates>();
  if (!states.resumed || !has_state(system)) return;
  State& state = states.by_system[id_of(mod, script, system)];
  // Its entity has brought it from another world.
  if (script.loading && state.condition && !state.in_use)
    system.condition->resume(*state.condition);
  state = {system.condition, state.added_on_load || script.loading, mod.home().now(), true};
}

// A system that ran once and removed itself must not run again when its script is next loaded.
void release_condition(const Mod& mod, const Script& script, const Scheduled& system) {
  auto& states = mod.home().write_resource<ConditionStates>().by_system;
  const auto found = states.find(id_of(mod, script, system));
  if (found == states.end() || found->second.condition != system.condition) return;
  if (!found->second.added_on_load) {
    states.erase(found);
    return;
  }
  found->second.in_use = false;
  for (RunCondition* timer : system.condition->parts_of_kind(Kind::timer)) timer->due = Tick::never;
}

void forget_conditions(const Mod& mod, const Script& script) {
  auto& states = mod.home().write_resource<ConditionStates>().by_system;
  auto entry = states.lower_bound({script.entity, mod.name(), script.name});
  while (entry != states.end() && entry->first.entity == script.entity &&
         entry->first.mod == mod.name() && entry->first.script == script.name) {
    entry = states.erase(entry);
  }
}

}  // namespace patina
