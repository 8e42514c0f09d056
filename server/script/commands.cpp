// Console commands that mods add.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "server/script/bindings.hpp"

namespace patina {
namespace {

using Json = nlohmann::ordered_json;

constexpr int max_answer_depth = 8;
constexpr std::size_t max_commands = 256;

// A resource.
struct Commands {
  struct Entry {
    ModCommand help;
    std::shared_ptr<Callback> callback;
  };

  std::vector<std::string> reserved;
  std::map<std::string, Entry> by_name{};
};

// Of the value on top of the stack.
Json to_json(lua_State* lua, int depth) {
  Sandbox::of(lua).charge(100);
  const int type = lua_type(lua, -1);
  if (type == LUA_TNIL) return nullptr;
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, -1) != 0;
  if (type == LUA_TNUMBER)
    return lua_isinteger(lua, -1) != 0 ? Json(lua_tointeger(lua, -1)) : Json(lua_tonumber(lua, -1));
  if (type == LUA_TSTRING) {
    Sandbox::of(lua).charge(std::ssize(text_at(lua, -1)));
    return text_at(lua, -1);
  }
  if (type != LUA_TTABLE || depth == max_answer_depth) {
    raise(lua, "a command's answer may have only plain values, and tables of them up to {} deep",
          max_answer_depth);
  }
  luaL_checkstack(lua, 4, nullptr);
  Json answer = Json::array();
  for (lua_Integer index = 1; lua_rawgeti(lua, -1, index) != LUA_TNIL; ++index, lua_pop(lua, 1)) {
    answer.push_back(to_json(lua, depth + 1));
  }
  lua_pop(lua, 1);
  if (!answer.empty()) {
    push_sorted_keys(lua, -1);
    if (lua_rawlen(lua, -1) != answer.size())
      raise(lua, "a table in an answer must be a list, or have only names");
    lua_pop(lua, 1);
    return answer;
  }
  each_member(lua, -1, {}, [&](const std::string& key) {
    if (answer.is_array()) answer = Json::object();
    answer[key] = to_json(lua, depth + 1);
  });
  return answer;
}

int command(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  if (mod.call().rights == Rights::parameters) mod.world(lua, Rights::everything);
  auto& commands = mod.home().write_resource<Commands>();
  ModCommand help{printable_at(lua, 1, 255), printable_at(lua, 2, 255)};
  const std::string name = lower_case(help.usage.substr(0, help.usage.find(' ')));
  help.usage.replace(0, name.size(), name);
  or_raise(lua, check_id(name));
  std::erase_if(commands.by_name,
                [](const auto& entry) { return !entry.second.callback->is_live(); });
  if (commands.by_name.contains(name) || std::ranges::count(commands.reserved, name) > 0)
    raise(lua, "there is already a command '{}'", name);
  if (commands.by_name.size() == max_commands) raise(lua, "mods may add {} commands", max_commands);
  commands.by_name.emplace(
      name, Commands::Entry{help, mod.keep(lua, 3, fmt::format("the command '{}'", name))});
  return 0;
}

}  // namespace

void add_commands(Setup& setup, std::vector<std::string> reserved) {
  setup.world.add_resource<Commands>(std::move(reserved));
}

void bind_commands(Binder& binder) { binder.functions({{"command", command}}); }

std::vector<ModCommand> commands_of_mods(const World& world) {
  std::vector<ModCommand> live;
  for (const auto& [name, entry] : world.resource<Commands>().by_name) {
    if (entry.callback->is_live()) live.push_back(entry.help);
  }
  return live;
}

Result<Json> run_mod_command(World& world, const std::string& name,
                             const std::vector<std::string>& words) {
  const auto callback = world.resource<Commands>().by_name.at(name).callback;
  Json answer;
  const Result<> outcome =
      callback->mod->invoke(*callback, {Rights::everything}, [&](lua_State* lua) {
        luaL_checkstack(lua, static_cast<int>(words.size()), nullptr);
        for (const std::string& word : words) push(lua, word);
        lua_call(lua, static_cast<int>(words.size()), 1);
        answer = to_json(lua, 0);
      });
  if (!outcome) return fail("{} (mod {})", outcome.error(), callback->mod->name());
  return answer;
}

}  // namespace patina
