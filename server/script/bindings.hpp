// The parts of the Lua API. Each `add` sets up what its part needs in a world, and each `bind` puts
// the part into one mod's state.
#pragma once

#include "server/script/mod.hpp"

namespace patina {

// component, resource
void add_components(Setup& setup);
void bind_components(Binder& binder, lua_State* lua);
// After every mod's declarations.
void read_components_of_types(Setup& setup);
void insert_resources(World& world);

void bind_queries(Binder& binder);
void bind_run_conditions(Binder& binder);
void bind_systems(Binder& binder);
void bind_schedules(Binder& binder);
void bind_world(Binder& binder);
// give, count, transact, modify, loot, request
void bind_items(Binder& binder);

// tile, set_tile, line_of_sight, in_zone, cue
void bind_map(Binder& binder);
// definitions, parts
void bind_data(Binder& binder);

// on, veto, before
void add_hooks(Setup& setup);
void bind_hooks(Binder& binder);
// The game's events, and later
void add_events(Setup& setup);
void bind_events(Binder& binder);
// event, emit, allows, after, cancel
void add_mod_events(Setup& setup);
void bind_mod_events(Binder& binder);

// show, hide, shown, tell, chat_command, verb
void add_window_hooks(World& world);
void listen_to_own_windows(Mod& mod);
void bind_players(Binder& binder, lua_State* lua);

// travel, world, worlds
void add_travel_hooks(World& world);
void bind_travel(Binder& binder);

// effect, task, tree_condition, condition
void bind_words(Binder& binder);

void add_commands(Setup& setup, std::vector<std::string> reserved);
void bind_commands(Binder& binder);

// attach, detach, require
void add_scripts(Setup& setup);
void bind_scripts(Binder& binder, lua_State* lua);
// Runs a script's top level.
Result<> load_script(Mod& mod, const std::shared_ptr<Script>& script, Rights rights);
// Calls the `on_world_created` of main.lua, and gives whether there is one.
Result<bool> announce_world_created(Mod& mod);
// Calls its `on_script_loaded`.
void announce_loaded(Mod& mod, const std::shared_ptr<Script>& script);
void load_attached_scripts(World& world);

}  // namespace patina
