// Keeps track of which fields of mods' components have been written, and gives all others the
// defaults of the content that is loaded now.
#pragma once

#include "server/script/components.hpp"

namespace patina {

// With every write. `member` is one of the component's own, and not a copy.
void note_write(Scope& scope, const ScriptComponent& component,
                const ScriptComponent::Member& member, EntityId id);

// With its declared defaults, for an entity that lacks it.
void add_component(World& world, const ScriptComponent& component, EntityId id);
void remove_component(World& world, const ScriptComponent& component, EntityId id);

// After a reload, a restart or a journey.
void follow_defaults(World& world, const ScriptComponent& component, EntityId id);

}  // namespace patina
