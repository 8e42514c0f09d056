#include "server/sim/saving/live_migration.hpp"

#include <algorithm>

#include "server/game/space/space.hpp"
#include "server/sim/saving/capture.hpp"
#include "server/sim/saving/migration.hpp"

namespace patina {
namespace {

struct StorePair {
  const Store* from = nullptr;
  const Store* to = nullptr;  // Null if the component is gone.
};

// For each of the earlier types, the components that it starts with or that an instance has. That
// spares each entity a look at all the others.
std::vector<std::vector<StorePair>> stores_by_type(const World& world, const World& earlier) {
  std::vector<std::vector<StorePair>> by_type(earlier.types().size() + 1);
  for (const Store* from : earlier.stores()) {
    // A component with no fields is an index, or follows from the type.
    if (from == &earlier.store_of<Place>() || (from->fields().empty() && !from->is_open()))
      continue;
    const auto match = std::ranges::find_if(world.stores(), [&](const Store* other) {
      return other->component_class() == from->component_class() && other->name() == from->name();
    });
    const auto note = [&](const Type& type) {
      std::vector<StorePair>& stores = by_type[raw(type.id)];
      if (stores.empty() || stores.back().from != from)
        stores.push_back({from, match != world.stores().end() ? *match : nullptr});
    };
    for (const EntityId id : from->ids()) note(earlier.type_of(id));
    for (const Type& type : earlier.types()) {
      if (type.starts_with(from)) note(type);
    }
  }
  return by_type;
}

// What values alone do not tell: whether a component with none is there, and when it last changed.
void follow_presence(World& world, const World& earlier, EntityId id, StorePair stores) {
  const auto [from, to] = stores;
  const bool was_started = earlier.type_of(id).starts_with(from);
  if (!from->has(id)) {
    if (was_started) world.assign(*to, id, nullptr);
    return;
  }
  if (!to->has(id) && !was_started && to->name().empty()) {
    const Bundle blank;
    world.assign(*to, id, &blank);
  }
  if (to->has(id)) world.copy_stamps(*to, *from, id);
}

}  // namespace

Result<> migrate_entities(World& world, const World& earlier, Orphans& orphans) {
  PATINA_TRY(world.inherit(earlier));
  std::erase_if(orphans, [&](const auto& entry) {
    return !entry.second.type && !earlier.alive(entry.first);
  });
  const SaveSchema schema = schema_of(earlier, 0);
  Migration migration(world, schema);
  std::vector<Migration::TypeMapping> mappings;
  mappings.reserve(schema.types.size() + 1);
  for (const SavedType& type : schema.types) mappings.push_back(migration.mapping_of(type));
  mappings.emplace_back();  // The world's own.
  const auto stores = stores_by_type(world, earlier);

  std::vector<EntityId> ids = earlier.entities().all();
  ids.push_back(the_world);
  Bundle row;
  std::vector<const Store*> copied;
  for (const EntityId id : ids) {
    const std::size_t type = raw(earlier.type_of(id).id);
    row.clear();
    copied.clear();
    auto node = orphans.extract(id);
    OrphanedValues entry = node ? std::move(node.mapped()) : OrphanedValues{};
    // Most components need none of the migration's rules, and copying them is far quicker.
    const bool may_copy = !node && !mappings[type].has_lost_a_part;
    for (const auto [from, to] : stores[type]) {
      if (may_copy && to != nullptr && !to->is_open() && world.copy_fields(*to, *from, id)) {
        copied.push_back(to);
      } else {
        from->pack(id, Audience::server, row);
      }
    }
    migration.migrate_entity(id, mappings[type], row, entry, copied);
    if (entry != OrphanedValues{}) orphans.emplace(id, std::move(entry));
    for (const StorePair& pair : stores[type]) {
      if (pair.to != nullptr && std::ranges::count(copied, pair.to) == 0)
        follow_presence(world, earlier, id, pair);
    }
  }
  world.remove_strays();
  return {};
}

}  // namespace patina
