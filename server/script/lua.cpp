#include "server/script/lua.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/text.hpp"
#include "server/script/plain_data.hpp"
#include "server/script/sandbox.hpp"

namespace patina {
namespace {

// The __index of a table of functions, whose name is the upvalue.
int explain_missing(lua_State* lua) {
  std::vector<std::string> names;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) names.emplace_back(text_at(lua, -2));
  }
  std::ranges::sort(names);
  const std::string_view sought = text_at(lua, 2);
  raise(lua, "{} has no '{}'{}", text_at(lua, lua_upvalueindex(1)), sought,
        did_you_mean(sought, names));
}

void push_function_table(lua_State* lua, const char* name) {
  lua_newtable(lua);
  lua_newtable(lua);
  push(lua, name);
  lua_pushcclosure(lua, explain_missing, 1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

void push_patina(lua_State* lua) {
  if (lua_getglobal(lua, "patina") == LUA_TTABLE) return;
  lua_pop(lua, 1);
  push_function_table(lua, "patina");
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, "patina");
}

}  // namespace

void push_value(lua_State* lua, const Value& value) {
  std::visit(
      [lua]<class Kind>(const Kind& held) {
        if constexpr (std::is_same_v<Kind, bool>) {
          lua_pushboolean(lua, held);
        } else if constexpr (std::is_same_v<Kind, std::int64_t>) {
          lua_pushinteger(lua, held);
        } else if constexpr (std::is_same_v<Kind, double>) {
          lua_pushnumber(lua, held);
        } else if constexpr (std::is_same_v<Kind, std::vector<Bundle>>) {
          lua_pushinteger(lua, std::ssize(held));
        } else {
          push(lua, held);
        }
      },
      value);
}

void raise_text(lua_State* lua, const std::string& message) {
  push(lua, message);
  lua_error(lua);
  std::abort();
}

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

double number_at(lua_State* lua, int index, double min, double max) {
  if (lua_type(lua, index) != LUA_TNUMBER)
    raise(lua, "a number is expected, not {}", luaL_typename(lua, index));
  const double number = lua_tonumber(lua, index);
  if (number >= min && number <= max) return number;
  raise(lua, "{} is out of range: give {} to {}", number, min, max);
}

std::string printable_at(lua_State* lua, int index, std::size_t max_bytes) {
  return printable(truncated(text_at(lua, index), max_bytes));
}

Value value_at(lua_State* lua, int index, const Value& like, std::string_view what) {
  const int type = lua_type(lua, index);
  int is_whole = 0;
  const auto require = [&](bool holds, const char* expected) {
    if (holds) return;
    raise(lua, "'{}' takes {}, not {}", what, expected,
          type == LUA_TNUMBER ? fmt::format("{}", lua_tonumber(lua, index))
                              : fmt::format("this {}", lua_typename(lua, type)));
  };
  if (std::holds_alternative<PlainTable>(like)) return table_at(lua, index, what);
  if (std::holds_alternative<double>(like)) {
    const double number = lua_tonumber(lua, index);
    require(type == LUA_TNUMBER && std::isfinite(number), "a finite number");
    return number + 0.0;  // Turns -0 into 0.
  }
  if (std::holds_alternative<bool>(like)) {
    require(type == LUA_TBOOLEAN, "true or false");
    return lua_toboolean(lua, index) != 0;
  }
  if (std::holds_alternative<std::string>(like)) {
    require(type == LUA_TSTRING && text_at(lua, index).size() <= Bundle::max_text_bytes &&
                is_utf8(text_at(lua, index)),
            "a text of up to 255 bytes of UTF-8");
    return std::string(text_at(lua, index));
  }
  const lua_Integer whole = type == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
  if (std::holds_alternative<EntityId>(like)) {
    require(type <= LUA_TNIL || type == LUA_TLIGHTUSERDATA || (is_whole != 0 && whole > 0),
            "an entity or nil");
    return static_cast<EntityId>(whole);
  }
  require(is_whole != 0 && std::holds_alternative<std::int64_t>(like), "a whole number");
  return std::int64_t{whole};
}

void each_member(lua_State* lua, int table, const std::vector<std::string>& known,
                 const std::function<void(const std::string&)>& visit) {
  if (lua_isnoneornil(lua, table)) return;
  table = lua_absindex(lua, table);
  if (!lua_istable(lua, table))
    raise(lua, "a table is expected, not {}", luaL_typename(lua, table));
  luaL_checkstack(lua, 8, nullptr);
  push_sorted_keys(lua, table);
  const int keys = lua_gettop(lua);
  for (lua_Integer index = 1; lua_rawgeti(lua, keys, index) != LUA_TNIL; ++index) {
    if (lua_type(lua, -1) != LUA_TSTRING)
      raise(lua, "this table needs a name for each of its values");
    const std::string key(text_at(lua, -1));
    if (!known.empty() && std::ranges::find(known, key) == known.end()) {
      raise(lua, "unknown key '{}'{}", key, did_you_mean(key, known));
    }
    lua_rawget(lua, table);
    visit(key);
    lua_settop(lua, keys);
  }
  lua_settop(lua, keys - 1);
}

void Binder::functions(Functions list, const char* group) {
  const std::string prefix = group != nullptr ? fmt::format("patina.{}", group) : "patina";
  push_patina(lua_);
  if (group != nullptr) {
    push_function_table(lua_, prefix.c_str());
    lua_pushvalue(lua_, -1);
    lua_setfield(lua_, -3, group);
  }
  for (const auto& [name, function] : list) {
    lua_pushcfunction(lua_, function);
    lua_setfield(lua_, -2, name);
    names_.push_back(fmt::format("{}.{}", prefix, name));
  }
  lua_pop(lua_, group != nullptr ? 2 : 1);
}

void Binder::constant(const char* name) {
  push_patina(lua_);
  lua_insert(lua_, -2);
  lua_setfield(lua_, -2, name);
  lua_pop(lua_, 1);
  names_.push_back(fmt::format("patina.{}", name));
}

void Binder::define_type(const void* key, const char* name, Functions list, lua_CFunction destroy) {
  lua_newtable(lua_);
  for (const char* field : {"__name", "__metatable"}) {
    push(lua_, name);
    lua_setfield(lua_, -2, field);
  }
  push_function_table(lua_, name);
  lua_pushvalue(lua_, -1);
  lua_setfield(lua_, -3, "__index");
  for (const auto& [method, function] : list) {
    const bool is_meta = std::string_view(method).starts_with("__");
    lua_pushcfunction(lua_, function);
    lua_setfield(lua_, is_meta ? -3 : -2, method);
    if (!is_meta) names_.push_back(fmt::format("{}:{}", name, method));
  }
  lua_pop(lua_, 1);
  if (destroy != nullptr) {
    lua_pushcfunction(lua_, destroy);
    lua_setfield(lua_, -2, "__gc");
  }
  lua_rawsetp(lua_, LUA_REGISTRYINDEX, key);
}

}  // namespace patina
