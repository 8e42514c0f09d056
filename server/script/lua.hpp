// Small helpers for passing values and objects to and from Lua. Its errors are exceptions, so they
// may be raised anywhere in a binding.
#pragma once

#include <cmath>
#include <functional>
#include <initializer_list>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "common/result.hpp"
#include "proto/bundle.hpp"

namespace patina {

inline void push(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}
// An entity is its id, or nil.
inline void push(lua_State* lua, EntityId id) {
  id == EntityId::none ? lua_pushnil(lua) : lua_pushinteger(lua, static_cast<lua_Integer>(id));
}
// A list gives its length.
void push_value(lua_State* lua, const Value& value);

template <class Element>
void push_array(lua_State* lua, const std::vector<Element>& elements) {
  lua_createtable(lua, static_cast<int>(elements.size()), 0);
  lua_Integer index = 0;
  for (const Element& element : elements) {
    push(lua, element);
    lua_rawseti(lua, -2, ++index);
  }
}

[[noreturn]] void raise_text(lua_State* lua, const std::string& message);

template <class... Args>
[[noreturn]] void raise(lua_State* lua, fmt::format_string<Args...> format, Args&&... args) {
  raise_text(lua, fmt::format(format, std::forward<Args>(args)...));
}

template <class T>
T or_raise(lua_State* lua, Result<T> result) {
  if (!result) raise_text(lua, result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// These raise an error for a value of another kind. The text lasts as long as the value.
std::string_view text_at(lua_State* lua, int index);
double number_at(lua_State* lua, int index, double min, double max);
// A text that is cut to that length, and is safe on one line.
std::string printable_at(lua_State* lua, int index, std::size_t max_bytes);
// One of the same kind as `like`. `what` names it in the error.
Value value_at(lua_State* lua, int index, const Value& like, std::string_view what);

// Calls `visit(key)` for each key of the table, in order, with its value on top of the stack. With
// `known`, any other key is an error. Nil counts as an empty table.
void each_member(lua_State* lua, int table, const std::vector<std::string>& known,
                 const std::function<void(const std::string&)>& visit);

// The type of a C++ object in Lua. Each declares `static constexpr const char* lua_name`.
template <class Object>
inline constexpr char metatable_key = 0;

template <class Object>
Object& push_object(lua_State* lua, Object object, int user_values = 0,
                    std::size_t extra_bytes = 0) {
  void* memory = lua_newuserdatauv(lua, sizeof(Object) + extra_bytes, user_values);
  auto* made = new (memory) Object(std::move(object));
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable_key<Object>);
  lua_setmetatable(lua, -2);
  return *made;
}

template <class Object>
Object& object_at(lua_State* lua, int index) {
  void* memory = lua_touserdata(lua, index);
  const bool has_metatable = memory != nullptr && lua_getmetatable(lua, index) != 0;
  if (has_metatable) lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable_key<Object>);
  if (!has_metatable || lua_rawequal(lua, -1, -2) == 0)
    luaL_typeerror(lua, index, Object::lua_name);
  lua_pop(lua, 2);
  return *static_cast<Object*>(memory);
}

using Functions = std::initializer_list<luaL_Reg>;

// Fills in the parts of the Lua API, and keeps a list of their names.
class Binder {
 public:
  explicit Binder(lua_State* lua) : lua_(lua) {}

  // In the global table `patina`, or in the table of that name inside it.
  void functions(Functions list, const char* group = nullptr);
  // Takes the value off the stack.
  void constant(const char* name);

  // Names that start with two underscores are metamethods.
  template <class Object>
  void methods(Functions list) {
    lua_CFunction destroy = nullptr;
    if constexpr (!std::is_trivially_destructible_v<Object>) {
      destroy = [](lua_State* lua) {
        static_cast<Object*>(lua_touserdata(lua, 1))->~Object();
        return 0;
      };
    }
    define_type(&metatable_key<Object>, Object::lua_name, list, destroy);
  }

  // Such as patina.spawn and Schedule:add.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  void define_type(const void* key, const char* name, Functions list, lua_CFunction destroy);

  lua_State* lua_;
  std::vector<std::string> names_;
};

}  // namespace patina
