#include "server/script/plain_data.hpp"

#include <algorithm>

#include "server/content/node.hpp"
#include "server/script/sandbox.hpp"

namespace patina {
namespace {

constexpr Key name_key{1};
constexpr Key value_key{2};
constexpr int max_arguments = 16;
constexpr std::int64_t instructions_per_member = 20;

Bundle member(Value name, Value value) {
  Bundle both;
  both.set(name_key, std::move(name));
  both.set(value_key, std::move(value));
  return both;
}

class Converter {
 public:
  Converter(lua_State* lua, std::string_view what) : lua_(lua), what_(what) {}

  Value value(int index, int depth) {
    const int type = lua_type(lua_, index);
    if (type == LUA_TTABLE) return table(index, depth + 1);
    if (lua_isinteger(lua_, index) != 0) return std::int64_t{lua_tointeger(lua_, index)};
    if (type == LUA_TNUMBER) return value_at(lua_, index, 0.0, what_);
    if (type == LUA_TBOOLEAN) return lua_toboolean(lua_, index) != 0;
    if (type == LUA_TSTRING) return value_at(lua_, index, std::string(), what_);
    raise(lua_, "'{}' may hold only numbers, texts, booleans and tables, not this {}", what_,
          lua_typename(lua_, type));
  }

  PlainTable table(int index, int depth) {
    if (depth > max_table_depth)
      raise(lua_, "'{}' may have tables {} deep", what_, max_table_depth);
    index = lua_absindex(lua_, index);
    luaL_checkstack(lua_, 8, nullptr);
    push_sorted_keys(lua_, index);
    PlainTable members;
    for (lua_Integer at = 1; lua_rawgeti(lua_, -1, at) != LUA_TNIL; ++at, lua_pop(lua_, 1)) {
      if (++count_ > max_table_members)
        raise(lua_, "'{}' may hold {} values in all", what_, max_table_members);
      Sandbox::of(lua_).charge(instructions_per_member);
      Value name = value(-1, depth);
      lua_rawget(lua_, index);
      members.push_back(member(std::move(name), value(-1, depth)));
    }
    lua_pop(lua_, 2);
    return members;
  }

 private:
  lua_State* lua_;
  std::string_view what_;
  std::size_t count_ = 0;
};

// A save may lack either half of a member.
void push_plain(lua_State* lua, const Value* value) {
  if (value == nullptr) return lua_pushnil(lua);
  const auto* table = std::get_if<PlainTable>(value);
  table != nullptr ? push_table(lua, *table) : push_value(lua, *value);
}

Result<Value> value_of(const Node& node, int depth, std::size_t& count) {
  if (count++ > max_table_members) return fail("may hold {} values in all", max_table_members);
  return std::visit(
      [&]<class Kind>(const Kind& held) -> Result<Value> {
        if constexpr (std::is_same_v<Kind, Node::Table> || std::is_same_v<Kind, Node::List>) {
          if (depth > max_table_depth) return fail("may have tables {} deep", max_table_depth);
          std::vector<std::pair<Node, const Node*>> named;
          for (const auto& element : held) {
            if constexpr (std::is_same_v<Kind, Node::Table>) {
              named.emplace_back(Node{element.key}, &element.node);
            } else {
              named.emplace_back(Node{std::int64_t{std::ssize(named) + 1}}, &element);
            }
          }
          if constexpr (std::is_same_v<Kind, Node::Table>)
            std::ranges::sort(
                named, {}, [](const auto& one) { return std::get<std::string>(one.first.value); });
          PlainTable members;
          for (const auto& [name, element] : named) {
            std::size_t uncounted = 0;
            auto key = value_of(name, depth, uncounted);
            auto value = value_of(*element, depth + 1, count);
            PATINA_TRY(key);
            PATINA_TRY(value);
            members.push_back(member(std::move(*key), std::move(*value)));
          }
          return Value(std::move(members));
        } else {
          if constexpr (std::is_same_v<Kind, std::string>) {
            if (held.size() > Bundle::max_text_bytes)
              return fail("has a text of over {} bytes", Bundle::max_text_bytes);
          } else if constexpr (std::is_same_v<Kind, double>) {
            if (!std::isfinite(held)) return fail("has a number that is not finite");
          }
          return Value(held);
        }
      },
      node.value);
}

std::string text_of(const Value* value) {
  if (value == nullptr) return "nil";
  return std::visit(
      []<class Kind>(const Kind& held) -> std::string {
        if constexpr (std::is_same_v<Kind, PlainTable>) {
          return patina::text_of(held);
        } else if constexpr (std::is_same_v<Kind, std::string>) {
          return "'" + held + "'";
        } else if constexpr (std::is_same_v<Kind, EntityId>) {
          return fmt::format("{}", raw(held));
        } else {
          return fmt::format("{}", held);
        }
      },
      *value);
}

}  // namespace

PlainTable table_at(lua_State* lua, int index, std::string_view what) {
  if (!lua_istable(lua, index))
    raise(lua, "'{}' takes a table, not this {}", what, luaL_typename(lua, index));
  return Converter(lua, what).table(index, 1);
}

void push_table(lua_State* lua, const PlainTable& table) {
  Sandbox::of(lua).charge(std::ssize(table) * instructions_per_member);
  luaL_checkstack(lua, 4, nullptr);
  lua_newtable(lua);
  for (const Bundle& one : table) {
    push_plain(lua, one.find(name_key));
    push_plain(lua, one.find(value_key));
    lua_isnil(lua, -2) ? lua_pop(lua, 2) : lua_rawset(lua, -3);
  }
}

PlainTable arguments_at(lua_State* lua, int first) {
  if (lua_gettop(lua) - first >= max_arguments)
    raise(lua, "an event may have {} arguments", max_arguments);
  Converter converter(lua, "an event's argument");
  PlainTable arguments;
  for (int index = first; index <= lua_gettop(lua); ++index) {
    Bundle& argument = arguments.emplace_back();
    if (!lua_isnil(lua, index)) argument.set(value_key, converter.value(index, 0));
  }
  return arguments;
}

int push_arguments(lua_State* lua, const PlainTable& arguments) {
  const int count = static_cast<int>(std::min<std::size_t>(arguments.size(), max_arguments));
  luaL_checkstack(lua, count, nullptr);
  for (int at = 0; at < count; ++at)
    push_plain(lua, arguments[static_cast<std::size_t>(at)].find(value_key));
  return count;
}

Result<PlainTable> table_of(const Node& node) {
  std::size_t count = 0;
  auto value = value_of(node, 1, count);
  PATINA_TRY(value);
  if (auto* table = std::get_if<PlainTable>(&*value)) return std::move(*table);
  return fail("must be a table or a list");
}

std::string text_of(const PlainTable& table) {
  std::string text;
  std::int64_t place = 0;
  for (const Bundle& one : table) {
    if (!text.empty()) text += ", ";
    if (const auto* name = std::get_if<std::string>(one.find(name_key))) {
      text += *name + " = ";
    } else if (one.get<std::int64_t>(name_key) != ++place) {
      text += "[" + text_of(one.find(name_key)) + "] = ";
    }
    text += text_of(one.find(value_key));
  }
  return "{" + text + "}";
}

}  // namespace patina
