// Reading and writing a component's fields from Lua.

#include "common/text.hpp"
#include "server/game/space/space.hpp"
#include "server/script/components.hpp"
#include "server/script/field_defaults.hpp"

namespace patina {
namespace {

struct FieldsHandle {
  static constexpr const char* lua_name = "Fields";

  const ScriptComponent* component = nullptr;
  EntityId id{};
  std::uint64_t call = 0;  // Its rights end with that call.
  bool writable = false;
};

// Scripts cannot reach the metatable, so the first argument is always one of these.
const FieldsHandle& handle_of(lua_State* lua) {
  return *static_cast<const FieldsHandle*>(lua_touserdata(lua, 1));
}

const void* find_or_raise(lua_State* lua, const Mod& mod, const FieldsHandle& handle) {
  if (handle.call != mod.call_number() && mod.call().rights <= Rights::parameters) {
    raise(lua, "this {} was kept from an earlier call, and is not among this one's parameters",
          handle.component->name);
  }
  const void* component = handle.component->store->find_raw(handle.id);
  if (component == nullptr)
    raise(lua, "{} no longer has {}", raw(handle.id), handle.component->name);
  return component;
}

void push_place(lua_State* lua, const Location& location, std::string_view name) {
  const auto* ground = std::get_if<Ground>(&location);
  if (name == "holder") return push(lua, holder_of(location));
  if (name == "on_ground") return lua_pushboolean(lua, static_cast<int>(ground != nullptr));
  if (ground == nullptr) return lua_pushnil(lua);
  if (name == "floor") return lua_pushinteger(lua, ground->floor);
  lua_pushnumber(lua, name == "x"   ? ground->at.x
                      : name == "y" ? ground->at.y
                                    : ground->facing.degrees());
}

void push_own(lua_State* lua, const ScriptComponent::Member& member, const Value& value) {
  const double* number = member.is_whole ? std::get_if<double>(&value) : nullptr;
  lua_Integer whole = 0;
  if (number != nullptr && lua_numbertointeger(*number, &whole) &&
      static_cast<double>(whole) == *number) {
    return lua_pushinteger(lua, whole);
  }
  push_value(lua, value);
}

OpenTables::Place place_of(const FieldsHandle& handle, const ScriptComponent::Member& member) {
  return {handle.component, static_cast<std::size_t>(&member - handle.component->members.data()),
          handle.id};
}

int read_field(lua_State* lua) {
  const FieldsHandle& handle = handle_of(lua);
  const auto& member = member_named(lua, *handle.component, text_at(lua, 2));
  const void* component = find_or_raise(lua, Mod::of(lua), handle);
  if (member.field != nullptr) {
    push_value(lua, member.field->read(component));
  } else if (handle.component->own_store == nullptr) {
    push_place(lua, static_cast<const Place*>(component)->location, member.name);
  } else if (std::holds_alternative<PlainTable>(member.fallback)) {
    Mod& mod = Mod::of(lua);
    mod.collect_table(place_of(handle, member));
    mod.open_tables.push(lua, place_of(handle, member),
                         static_cast<const OpenComponent*>(find_or_raise(lua, mod, handle))
                             ->values.get<PlainTable>(member.key),
                         handle.writable && mod.call().rights != Rights::reading);
  } else {
    const Value* value = static_cast<const OpenComponent*>(component)->values.find(member.key);
    value != nullptr ? push_own(lua, member, *value)
                     : push_own(lua, member, zero_like(member.fallback));
  }
  return 1;
}

int write_field(lua_State* lua) {
  const FieldsHandle& handle = handle_of(lua);
  const ScriptComponent& component = *handle.component;
  const auto& member = member_named(lua, component, text_at(lua, 2));
  Mod& mod = Mod::of(lua);
  find_or_raise(lua, mod, handle);
  const Mod::Call& call = mod.call();
  if (component.own_store == nullptr)
    raise(lua, "{} is the game's, and is changed with patina.set", component.name);
  if (!handle.writable || call.rights == Rights::reading)
    raise(lua, "{} may only be read here", component.name);
  Value value = value_at(lua, 3, member.fallback, member.name);
  if (const auto* table = std::get_if<PlainTable>(&value)) {
    mod.open_tables.adopt(lua, place_of(handle, member), 3, *table);
    mod.share_table(place_of(handle, member), *table);
  }
  call.scope->write(*component.own_store, handle.id).set(member.key, std::move(value));
  note_write(*call.scope, component, member, handle.id);
  return 0;
}

}  // namespace

void push_fields(lua_State* lua, const ScriptComponent& component, EntityId id, bool writable) {
  if (!component.store->has(id)) return lua_pushnil(lua);
  push_object(lua, FieldsHandle{&component, id, Mod::of(lua).call_number(), writable});
}

void bind_fields(Binder& binder) {
  binder.methods<FieldsHandle>({{"__index", read_field}, {"__newindex", write_field}});
}

const ScriptComponent::Member& member_named(lua_State* lua, const ScriptComponent& component,
                                            std::string_view name) {
  for (const auto& member : component.members) {
    if (member.name == name) return member;
  }
  std::vector<std::string> names;
  names.reserve(component.members.size());
  for (const auto& member : component.members) names.push_back(member.name);
  raise(lua, "{} has no field '{}'{}", component.name, name, did_you_mean(name, names));
}

}  // namespace patina
