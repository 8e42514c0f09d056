// Lua's plain values and tables of them, in a form that can be saved, or passed to another mod.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/script/lua.hpp"

namespace patina {

struct Node;

// A Bundle for each of its members, by rising key.
using PlainTable = std::vector<Bundle>;

// Of one table, with those in it.
inline constexpr int max_table_depth = 5;
inline constexpr std::size_t max_table_members = 1024;

// Raises an error for anything but numbers, texts, booleans and tables. `what` names it there.
PlainTable table_at(lua_State* lua, int index, std::string_view what);
void push_table(lua_State* lua, const PlainTable& table);

// The arguments from `first` on. They may also be nil.
PlainTable arguments_at(lua_State* lua, int first);
// Gives their number.
int push_arguments(lua_State* lua, const PlainTable& arguments);

// From a table or a list in content.
Result<PlainTable> table_of(const Node& node);
// As it would be written in Lua.
std::string text_of(const PlainTable& table);

}  // namespace patina
