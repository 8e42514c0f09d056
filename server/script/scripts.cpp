// Loading and unloading script files, for the world and for single entities.

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/game/unpacked.hpp"
#include "server/script/bindings.hpp"
#include "server/script/condition_states.hpp"

namespace patina {
namespace {

// In one mod.
constexpr std::size_t max_scripts = 4096;
constexpr char modules_key = 0;

struct Attached {
  static constexpr std::size_t max_count = 16;

  struct Entry {
    std::string script{};  // pack:path

    static Fields fields() { return {field<&Entry::script>(1, "script")}; }
  };

  std::vector<Entry> list{};

  static Fields fields() { return {list_field<&Attached::list>(119, "scripts", Audience::server)}; }
};

struct Found {
  Mod* mod = nullptr;
  std::string name{};

  [[nodiscard]] std::string full_name() const { return mod->name() + ":" + name; }
};

// "[pack:]folder/file", with or without .lua, and with dots for slashes as in `require`.
Result<Found> find_script(const World& world, const std::string& home_pack,
                          std::string_view typed) {
  std::string name = lower_case(typed);
  const std::size_t colon = name.find(':');
  const std::string pack = colon == std::string::npos ? home_pack : name.substr(0, colon);
  name.erase(0, colon + 1);
  if (name.ends_with(".lua")) name.resize(name.size() - 4);
  std::ranges::replace(name, '\\', '/');
  std::string slashed = name;
  std::ranges::replace(slashed, '.', '/');
  std::vector<std::string> known;
  for (const auto& mod : world.resource<Mods>().all) {
    if (mod->name() != pack) continue;
    for (const auto& [other, file] : mod->files) {
      if ((other == name || other == slashed) && other != "main") return Found{mod.get(), other};
      known.push_back(other);
    }
  }
  return fail("the pack {} has no script '{}'{}", pack, typed, did_you_mean(name, known));
}

// Gives whether the script has that hook.
Result<bool> try_hook(Mod& mod, const std::shared_ptr<Script>& script, const char* hook) {
  if (script->globals == LUA_NOREF) return false;
  bool found = false;
  const std::string place = mod.files.at(script->name).path + ":1";
  const Result<> called =
      mod.enter({.rights = Rights::everything, .script = script}, place, [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->globals);
        push(lua, hook);
        if (lua_rawget(lua, -2) == LUA_TNIL) return;
        found = true;
        push(lua, script->entity == the_world ? EntityId::none : script->entity);
        lua_call(lua, 1, 0);
      });
  PATINA_TRY(called);
  return found;
}

void call_hook(Mod& mod, const std::shared_ptr<Script>& script, const char* hook) {
  if (const auto called = try_hook(mod, script, hook); !called) mod.report_error(called.error());
}

auto loaded_on(Mod& mod, EntityId entity, const std::string& name) {
  return std::ranges::find_if(mod.scripts, [&](const auto& script) {
    return script->entity == entity && script->name == name;
  });
}

void load_for(World& world, EntityId entity, const std::string& full_name) {
  const auto found = find_script(world, "", full_name);
  if (!found) return;
  Mod& mod = *found->mod;
  if (loaded_on(mod, entity, found->name) != mod.scripts.end()) return;
  if (mod.scripts.size() > max_scripts) {
    return mod.report_error(
        fmt::format("{}:1: it is not loaded for {}: a mod may have {} attached scripts",
                    mod.files.at(found->name).path, raw(entity), max_scripts));
  }
  const auto script =
      mod.scripts.emplace_back(std::make_shared<Script>(Script{found->name, entity}));
  script->loading = true;
  const Result<> loaded = load_script(mod, script, Rights::everything);
  if (!loaded) mod.report_error(loaded.error());
  if (loaded && script->loaded) announce_loaded(mod, script);
  // After what it has left for later.
  mod.defer(world, [script] { script->loading = false; });
}

void load_all_for(World& world, EntityId entity) {
  const auto* attached = world.find<Attached>(entity);
  if (attached == nullptr || !world.resource<Mods>().started) return;
  for (const auto& [name] : std::vector(attached->list)) {
    if (world.alive(entity)) load_for(world, entity, name);
  }
}

// What it registered goes at once. Its farewell waits, as this may be the middle of a despawn.
void unload(World& world, EntityId entity, const std::string& full_name) {
  const auto found = find_script(world, "", full_name);
  if (!found) return;
  Mod& mod = *found->mod;
  const auto place = loaded_on(mod, entity, found->name);
  if (place == mod.scripts.end()) return;
  const std::shared_ptr<Script> script = std::move(*place);
  mod.scripts.erase(place);
  script->loaded = false;
  forget_conditions(mod, *script);
  for (const Scheduled& own : std::exchange(script->scheduled, {})) {
    const auto shares_it = [&](const auto& other) {
      return std::ranges::any_of(other->scheduled, [&](const Scheduled& theirs) {
        return theirs.schedule == own.schedule && theirs.name == own.name;
      });
    };
    if (own.callback || std::ranges::none_of(mod.scripts, shares_it))
      own.schedule->remove(own.name);
    if (own.callback) mod.stop(*own.callback);
  }
  mod.defer(world, [&mod, script] {
    call_hook(mod, script, "on_script_unloaded");
    for (const auto& kept : script->callbacks) {
      if (const auto callback = kept.lock()) mod.stop(*callback);
    }
    mod.let_go(std::exchange(script->globals, LUA_NOREF));
  });
}

void unload_all(World& world, EntityId entity) {
  const auto* attached = world.find<Attached>(entity);
  if (attached == nullptr) return;
  for (const auto& [name] : attached->list) unload(world, entity, name);
}

template <bool attaches>
int change_attachment(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  World& world = mod.world(lua, Rights::everything);
  const EntityId entity = entity_at(lua, 1, world);
  const std::string name =
      or_raise(lua, find_script(world, mod.name(), text_at(lua, 2))).full_name();
  std::vector<Attached::Entry>& list = world.write<Attached>(entity).list;
  const auto entry = std::ranges::find(list, name, &Attached::Entry::script);
  if (attaches == (entry != list.end())) return 0;
  if (attaches && (list.size() == Attached::max_count || name.size() > Bundle::max_text_bytes)) {
    raise(lua, "an entity may have {} scripts, with names of {} bytes", Attached::max_count,
          Bundle::max_text_bytes);
  }
  if (attaches) {
    list.push_back({name});
    load_for(world, entity, name);
  } else {
    list.erase(entry);
    unload(world, entity, name);
  }
  return 0;
}

int require(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  const Found found = or_raise(lua, find_script(mod.home(), mod.name(), text_at(lua, 1)));
  if (found.mod != &mod) raise(lua, "a mod can require only its own files");
  const char* name = found.name.c_str();
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &modules_key);
  const int modules = lua_gettop(lua);
  const int known = lua_getfield(lua, modules, name);
  if (known == LUA_TLIGHTUSERDATA) raise(lua, "'{}' requires itself, or has failed before", name);
  if (known != LUA_TNIL) return 1;
  lua_pushlightuserdata(lua, nullptr);
  lua_setfield(lua, modules, name);
  const Mod::File& file = mod.files.at(found.name);
  load_chunk(lua, file.path, file.source);
  lua_call(lua, 0, 1);
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, modules, name);
  return 1;
}

// An entity's script has globals of its own, over those of its mod.
void push_globals(lua_State* lua, const Script& script) {
  if (script.entity == the_world) {
    lua_pushglobaltable(lua);
    return;
  }
  lua_newtable(lua);
  push(lua, script.entity);
  lua_setfield(lua, -2, "entity");
  lua_newtable(lua);
  lua_pushglobaltable(lua);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

}  // namespace

Result<> load_script(Mod& mod, const std::shared_ptr<Script>& script, Rights rights) {
  const Mod::File& file = mod.files.at(script->name);
  return mod.enter({.rights = rights, .script = script}, file.path + ":1", [&](lua_State* lua) {
    load_chunk(lua, file.path, file.source);
    push_globals(lua, *script);
    lua_pushvalue(lua, -1);
    script->globals = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);
  });
}

Result<bool> announce_world_created(Mod& mod) {
  return try_hook(mod, std::shared_ptr(mod.scripts.front()), "on_world_created");
}

void announce_loaded(Mod& mod, const std::shared_ptr<Script>& script) {
  call_hook(mod, script, "on_script_loaded");
}

void load_attached_scripts(World& world) {
  for (const EntityId entity : world.all_with<Attached>()) load_all_for(world, entity);
}

void add_scripts(Setup& setup) {
  World& world = setup.world;
  world.declare<Attached>(is_not_the_world);
  setup.each_part("scripts", [&](Type& type, const Reader& list) {
    Attached attached;
    for (const Reader& reader : list.list(Attached::max_count)) {
      const auto found = find_script(world, reader.pack(), reader.text());
      if (found) attached.list.push_back({found->full_name()});
      if (!found) reader.reject(found.error());
    }
    world.starts_with(type, attached);
  });
  // A type's own scripts follow its content. One whose file is gone is forgotten, unless its whole
  // pack is, which may come back.
  const auto is_gone = [&world](const std::string& script) {
    return has_pack_of(world, script) && !find_script(world, "", script);
  };
  const auto follow_type = [is_gone](World& later, EntityId entity, const Bundle& earlier) {
    const auto scripts_in = [](const Bundle& initial) {
      Attached attached;
      unpack_fields(Attached::fields(), initial, &attached);
      return attached.list;
    };
    const auto before = scripts_in(earlier);
    const auto now = scripts_in(later.type_of(entity).initial);
    const auto has = [](const auto& list, const Attached::Entry& entry) {
      return std::ranges::find(list, entry.script, &Attached::Entry::script) != list.end();
    };
    auto& list = later.write<Attached>(entity).list;
    std::erase_if(list, [&](const auto& entry) {
      return (has(before, entry) && !has(now, entry)) || is_gone(entry.script);
    });
    for (const auto& entry : now) {
      if (!has(before, entry) && !has(list, entry)) list.push_back(entry);
    }
  };
  world.observe<Inherited>([follow_type](World& later, const Inherited& from) {
    for (const EntityId entity : later.all_with<Attached>())
      follow_type(later, entity, from.content->initial_of(entity));
  });
  world.observe<Unpacked>([follow_type](World& later, const Unpacked& event) {
    if (later.has<Attached>(event.id)) follow_type(later, event.id, *event.initial);
  });
  if (world.resource<Mods>().all.empty()) return;
  world.observe<Spawned, Attached>(
      [](World& changed, const Spawned& spawned) { load_all_for(changed, spawned.id); });
  world.before_despawn(unload_all);
}

void bind_scripts(Binder& binder, lua_State* lua) {
  binder.functions({{"attach", change_attachment<true>}, {"detach", change_attachment<false>}});
  lua_register(lua, "require", require);
  lua_newtable(lua);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &modules_key);
}

}  // namespace patina
