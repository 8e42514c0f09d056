#include "server/script/field_defaults.hpp"

#include "server/ecs/written_fields.hpp"

namespace patina {
namespace {

Value value_in(const Bundle& values, const ScriptComponent::Member& member) {
  const Value* value = values.find(member.key);
  return value != nullptr ? *value : zero_like(member.fallback);
}

const Bundle& defaults_for(const World& world, const ScriptComponent& component, EntityId id) {
  const Type& type = world.type_of(id);
  return type.starts_with(component.store) ? type.initial : component.fresh;
}

bool is_written(const World& world, const ScriptComponent::Member& member, EntityId id) {
  const auto* written = world.find<WrittenFields>(id);
  return written != nullptr && written->contains(world.keys().info(member.key).name);
}

std::uint64_t bit_of(const ScriptComponent& component, const ScriptComponent::Member& member) {
  return std::uint64_t{1} << static_cast<unsigned>(&member - component.members.data());
}

void record_writes(World& world, const ScriptComponent& component, EntityId id) {
  const auto [noted_for, bits] = component.noted_writes[index_of(id)];
  if (noted_for != id || !world.alive(id)) return;
  for (const auto& member : component.members) {
    if ((bits & bit_of(component, member)) != 0 && !is_written(world, member, id))
      world.write<WrittenFields>(id).list.push_back({world.keys().info(member.key).name});
  }
}

void forget_writes(World& world, const ScriptComponent& component, EntityId id) {
  if (component.noted_writes[index_of(id)].id == id)
    component.noted_writes.write(index_of(id)) = {};
  if (!world.has<WrittenFields>(id)) return;
  auto& list = world.write<WrittenFields>(id).list;
  std::erase_if(list, [prefix = component.name + "."](const WrittenFields::Entry& entry) {
    return entry.name.starts_with(prefix);
  });
  if (list.empty()) world.remove<WrittenFields>(id);
}

}  // namespace

// Systems that run side by side share the store of WrittenFields, so that is written later.
void note_write(Scope& scope, const ScriptComponent& component,
                const ScriptComponent::Member& member, EntityId id) {
  auto& noted = component.noted_writes.write(index_of(id));
  if (noted.id != id) noted = {id};
  if ((noted.members & bit_of(component, member)) != 0) return;
  noted.members |= bit_of(component, member);
  scope.later([of = &component, id](World& world) { record_writes(world, *of, id); });
}

void add_component(World& world, const ScriptComponent& component, EntityId id) {
  forget_writes(world, component, id);
  world.write(*component.own_store, id) = component.fresh;
  // Or a reload with no edit would give it the values that its type starts with.
  const Bundle& defaults = defaults_for(world, component, id);
  for (const auto& member : component.members) {
    if (value_in(defaults, member) != member.fallback) note_write(world, component, member, id);
  }
}

void remove_component(World& world, const ScriptComponent& component, EntityId id) {
  if (!component.store->has(id)) return;
  component.own_store->remove(id);
  forget_writes(world, component, id);
}

void follow_defaults(World& world, const ScriptComponent& component, EntityId id) {
  if (component.own_store == nullptr || !component.store->has(id)) return;
  const Bundle& defaults = defaults_for(world, component, id);
  for (const auto& member : component.members) {
    Value wanted = value_in(defaults, member);
    if (value_in(component.own_store->find(id)->values, member) != wanted &&
        !is_written(world, member, id)) {
      world.write(*component.own_store, id).set(member.key, std::move(wanted));
    }
  }
}

}  // namespace patina
