#include "server/script/table_fields.hpp"

#include <algorithm>

#include "server/script/components.hpp"
#include "server/script/field_defaults.hpp"
#include "server/script/mod.hpp"

namespace patina {
namespace {

// In the registry: the open tables, by slot.
constexpr char slots_key = 0;

void push_slot(lua_State* lua, lua_Integer slot) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &slots_key);
  lua_rawgeti(lua, -1, slot);
  lua_remove(lua, -2);
}

// Makes the table below the top equal to that on top, which is popped. Tables within it are changed
// in place too, as the script may hold them.
void copy_in_place(lua_State* lua) {
  luaL_checkstack(lua, 6, nullptr);
  const int from = lua_gettop(lua);
  const int to = from - 1;
  for (lua_pushnil(lua); lua_next(lua, to) != 0; lua_pop(lua, 2)) {
    lua_pushvalue(lua, -2);
    if (lua_rawget(lua, from) != LUA_TNIL) continue;
    lua_pushvalue(lua, -3);
    lua_pushnil(lua);
    lua_rawset(lua, to);
  }
  for (lua_pushnil(lua); lua_next(lua, from) != 0; lua_pop(lua, 2)) {
    lua_pushvalue(lua, -2);
    const bool are_tables = lua_rawget(lua, to) == LUA_TTABLE && lua_istable(lua, -2);
    if (are_tables) {
      lua_pushvalue(lua, -2);
      copy_in_place(lua);
    } else {
      lua_pushvalue(lua, -3);
      lua_pushvalue(lua, -3);
      lua_rawset(lua, to);
    }
  }
  lua_pop(lua, 1);
}

}  // namespace

OpenTables::Order OpenTables::order_of(const Place& place) {
  return {place.id, place.component->members[place.member].key};
}

// Of the table on top of the stack, which stays there.
void OpenTables::hold(lua_State* lua, const Place& place, PlainTable value, bool writable) {
  if (open_.empty()) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &slots_key);
    slots_ = 0;
  }
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &slots_key);
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, -2, ++slots_);
  lua_pop(lua, 1);
  open_.insert_or_assign(order_of(place), Open{place, std::move(value), slots_, writable});
}

void OpenTables::push(lua_State* lua, const Place& place, const PlainTable& value, bool writable) {
  // Another mod may have written it meanwhile.
  if (const auto known = open_.find(order_of(place));
      known != open_.end() && known->second.value == value) {
    known->second.writable = known->second.writable || writable;
    return push_slot(lua, known->second.slot);
  }
  push_table(lua, value);
  hold(lua, place, value, writable);
}

void OpenTables::adopt(lua_State* lua, const Place& place, int index, PlainTable value) {
  lua_pushvalue(lua, index);
  hold(lua, place, std::move(value), true);
  lua_pop(lua, 1);
}

void OpenTables::forget(const Place& place) { open_.erase(order_of(place)); }

bool OpenTables::has_writable() const {
  return std::ranges::any_of(open_, [](const auto& entry) { return entry.second.writable; });
}

void OpenTables::write(lua_State* lua, Scope& scope, Open& open) {
  const auto [component, number, id] = open.place;
  if (!component->store->has(id)) return;
  const ScriptComponent::Member& member = component->members[number];
  push_slot(lua, open.slot);
  PlainTable value = table_at(lua, -1, component->name + "." + member.name);
  lua_pop(lua, 1);
  if (value == open.value) return;
  if (!open.writable) raise(lua, "{} may only be read here", component->name);
  open.value = value;
  scope.write(*component->own_store, id).set(member.key, std::move(value));
  note_write(scope, *component, member, id);
  Mod::of(lua).share_table(open.place, open.value);
}

void OpenTables::write_through(lua_State* lua, Scope& scope, const Place& place) {
  write(lua, scope, open_.at(order_of(place)));
}

void OpenTables::refresh(lua_State* lua, const Place& place, const PlainTable& value) {
  Open& open = open_.at(order_of(place));
  push_slot(lua, open.slot);
  push_table(lua, value);
  copy_in_place(lua);
  open.value = value;
}

void OpenTables::write_back(lua_State* lua, Scope& scope) {
  while (!open_.empty()) {
    Open open = std::move(open_.extract(open_.begin()).mapped());
    write(lua, scope, open);
  }
}

}  // namespace patina
