#include "server/script/mods.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/content/files.hpp"
#include "server/script/bindings.hpp"
#include "server/script/condition_states.hpp"
#include "server/script/rounded_math.hpp"

namespace patina {
namespace {

int arc_tangent(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  lua_pushnumber(lua, rounded_atan2(y, luaL_optnumber(lua, 2, 1)));
  return 1;
}

int print(lua_State* lua) {
  std::string line;
  for (int index = 1, count = lua_gettop(lua); index <= count; ++index) {
    lua_getglobal(lua, "tostring");
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 1);
    line.append(index > 1 ? " " : "").append(truncated(text_at(lua, -1), 2000));
    lua_pop(lua, 1);
  }
  Mod::of(lua).log(line);
  return 0;
}

// As Lua's own, but from the stream of the system or the tick.
int random(lua_State* lua) {
  Random& stream = Mod::of(lua).call().scope->random();
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, stream.between(0, 1));
    return 1;
  }
  const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, std::min(lua_gettop(lua), 2));
  luaL_argcheck(lua, low <= high, lua_gettop(lua), "interval is empty");
  const std::uint64_t count =
      static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  const std::uint64_t drawn =
      static_cast<std::uint64_t>(low) + (count == 0 ? stream.next() : stream.below(count));
  lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
  return 1;
}

std::vector<std::string> bind_all(lua_State* lua) {
  lua_register(lua, "print", print);
  lua_getglobal(lua, "math");
  lua_pushcfunction(lua, arc_tangent);
  lua_setfield(lua, -2, "atan");
  lua_pushcfunction(lua, random);
  lua_setfield(lua, -2, "random");
  Binder binder(lua);
  bind_components(binder, lua);
  bind_queries(binder);
  bind_run_conditions(binder);
  bind_systems(binder);
  bind_schedules(binder);
  bind_world(binder);
  bind_items(binder);
  bind_map(binder);
  bind_data(binder);
  bind_hooks(binder);
  bind_events(binder);
  bind_mod_events(binder);
  bind_players(binder, lua);
  bind_travel(binder);
  bind_words(binder);
  bind_commands(binder);
  bind_scripts(binder, lua);
  return binder.names();
}

// All are read and compiled now, so that a later edit cannot be half seen.
Result<> read_files(Mod& mod, const Pack& pack) {
  for (const std::filesystem::path& file : pack.scripts) {
    const std::string path = printable(file.string());
    auto source = read_text(file);
    if (!source) return fail("{}:1: the file {}", path, source.error());
    PATINA_TRY(mod.protect("", [&](lua_State* lua) { load_chunk(lua, path, *source); }));
    const std::string name =
        lower_case(file.lexically_relative(pack.folder).replace_extension().string());
    if (!mod.files.emplace(name, Mod::File{path, std::move(*source)}).second) {
      return fail("{}:1: its name differs from another file's only in letter case", path);
    }
  }
  return {};
}

Result<> declare(Setup& setup, Mod& mod, const Pack& pack) {
  PATINA_TRY(mod.protect("", bind_all));
  PATINA_TRY(read_files(mod, pack));
  if (!mod.files.contains("main")) return {};
  mod.declaring = &setup;
  Result<> outcome = load_script(mod, mod.scripts.front(), Rights::declaring);
  mod.declaring = nullptr;
  return outcome;
}

constexpr Key mod_name_key{1};

std::vector<Bundle> pack_created(const World& world) {
  std::vector<Bundle> packed;
  for (const std::string& name : world.resource<Mods>().created)
    packed.emplace_back().set(mod_name_key, name);
  return packed;
}

void unpack_created(World& world, const std::vector<Bundle>& packed) {
  for (const Bundle& entry : packed)
    world.write_resource<Mods>().created.insert(entry.get<std::string>(mod_name_key));
}

// Half of its work can neither be kept nor done again, so an error fails the whole load.
Result<> create_once(Mods& mods, Mod& mod) {
  if (mods.created.contains(mod.name())) return {};
  const Result<bool> called = announce_world_created(mod);
  if (!called) return fail("{}; on_world_created has failed (mod {})", called.error(), mod.name());
  if (*called) mods.created.insert(mod.name());
  return {};
}

}  // namespace

void add_mods(Setup& setup, std::vector<std::string> reserved_commands) {
  auto& mods = setup.world.add_resource<Mods>();
  mods.content = &setup.content;
  mods.types = &setup.content.directory("type");
  setup.world.write_resource<Keepsakes>().push_back({"created_mods", pack_created, unpack_created});
  add_condition_states(setup);
  add_components(setup);
  add_hooks(setup);
  add_mod_events(setup);
  add_commands(setup, std::move(reserved_commands));
  for (const Pack& pack : setup.content.packs()) {
    if (pack.scripts.empty()) continue;
    if (mods.all.empty()) {
      add_events(setup);
      add_window_hooks(setup.world);
      add_travel_hooks(setup.world);
    }
    Mod& mod = *mods.all.emplace_back(std::make_unique<Mod>(setup.world, pack));
    listen_to_own_windows(mod);
    if (const Result<> declared = declare(setup, mod, pack); !declared)
      mod.report_error(declared.error());
    for (std::string& error : mod.report().errors) setup.content.reject(std::move(error));
  }
  read_components_of_types(setup);
  add_scripts(setup);
}

Result<> start_mods(World& world) {
  auto& mods = world.write_resource<Mods>();
  mods.started = mods.is_starting = true;
  insert_resources(world);
  for (const auto& mod : mods.all) {
    PATINA_TRY(create_once(mods, *mod));
    announce_loaded(*mod, std::shared_ptr(mod->scripts.front()));
  }
  load_attached_scripts(world);
  world.settle();
  mods.is_starting = false;
  resume_conditions(world);
  return {};
}

std::vector<ModReport> report_on_mods(const World& world) {
  std::vector<ModReport> reports;
  for (const auto& mod : world.resource<Mods>().all) reports.push_back(mod->report());
  return reports;
}

std::vector<std::string> script_api() {
  std::vector<std::string> names;
  std::ignore = Sandbox().protect("", [&](lua_State* lua) { names = bind_all(lua); });
  return names;
}

}  // namespace patina
