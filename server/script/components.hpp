// Components and resources as scripts see them: those that mods declare, and some of the game's.
#pragma once

#include <string>
#include <vector>

#include "server/ecs/sparse_array.hpp"
#include "server/script/mod.hpp"

namespace patina {

struct ScriptComponent {
  struct Member {
    std::string name{};
    Key key{};
    Value fallback{};              // Also tells the kind. Every number is a real.
    bool is_whole = false;         // Lua gets an integer while it has no fraction.
    const Field* field = nullptr;  // For one of the game's.
  };

  struct NotedWrites {
    EntityId id{};
    std::uint64_t members = 0;  // A bit for each.
  };

  std::string name{};  // pack:Name, or just Name for one of the game's.
  const Store* store = nullptr;
  NamedStore* own_store = nullptr;  // Null for one of the game's, which scripts can only read.
  std::vector<Member> members{};
  Bundle fresh{};
  bool is_resource = false;  // It is on `the_world`, and nowhere else.
  bool is_inserted_at_start = false;
  // A cache, so that only a field's first write costs a look at WrittenFields. It is guarded by the
  // right to write the component.
  mutable SparseArray<NotedWrites> noted_writes{};
};

// What Lua holds of a component's or a resource's type.
struct ComponentHandle {
  static constexpr const char* lua_name = "Component";

  const ScriptComponent* component = nullptr;
};

// These raise an error for anything else.
const ScriptComponent& component_at(lua_State* lua, int index);
const ScriptComponent& resource_at(lua_State* lua, int index);

// Pushes what reads, and perhaps writes, one entity's fields. It holds no copy, and no pointer to
// them. Pushes nil if the entity has no such component.
void push_fields(lua_State* lua, const ScriptComponent& component, EntityId id, bool writable);
void bind_fields(Binder& binder);

// Raises an error if there is none of that name.
const ScriptComponent::Member& member_named(lua_State* lua, const ScriptComponent& component,
                                            std::string_view name);

}  // namespace patina
