#include "server/sim/saving/live_migration.hpp"

#include <tuple>

#include "server/ecs/field_limits.hpp"
#include "server/game/space/space.hpp"
#include "server/sim/saving/capture.hpp"
#include "server/sim/saving/migration.hpp"

namespace patina {
namespace {

struct StorePair {
  const Store* from = nullptr;
  const Store* to = nullptr;  // Null if the component is gone.
  bool is_copyable = false;   // Its values mean what they did, so they need no migration.
  // For one type.
  bool was_started = false;
  bool starts_alike = false;  // A blank component then also means what it did.
};

auto keys_of(const World& world, const Store& store) {
  std::vector<std::tuple<Key, std::string_view, std::size_t>> keys;
  for (const auto& [key, info] : world.keys().all()) {
    if (info.store == &store) keys.emplace_back(key, info.name, info.zero.index());
  }
  return keys;
}

// For each of the earlier types, the components that it starts with or that an instance has. That
// spares each entity a look at all the others.
std::vector<std::vector<StorePair>> stores_by_type(
    const World& world, const World& earlier, std::span<const Migration::TypeMapping> mappings) {
  std::vector<std::vector<StorePair>> by_type(mappings.size());
  for (const Store* from : earlier.stores()) {
    // A component with no fields is an index, or follows from the type.
    if (from == &earlier.store_of<Place>() || (from->fields().empty() && !from->is_open()))
      continue;
    const Store* to = world.counterpart_of(*from);
    const bool is_copyable =
        to != nullptr && to->name().empty() && keys_of(world, *to) == keys_of(earlier, *from);
    const auto note = [&](const Type& type) {
      std::vector<StorePair>& stores = by_type[raw(type.id)];
      if (!stores.empty() && stores.back().from == from) return;
      const Migration::TypeMapping& mapping = mappings[raw(type.id)];
      const bool was_started = type.starts_with(from);
      const bool starts_alike = mapping.type &&
                                world.type(*mapping.type).initial == mapping.initial &&
                                world.type(*mapping.type).starts_with(to) == was_started;
      stores.push_back(
          {from, to, is_copyable && !mapping.has_lost_a_part, was_started, starts_alike});
    };
    for (const EntityId id : from->ids()) note(earlier.type_of(id));
    for (const Type& type : earlier.types()) {
      if (type.starts_with(from)) note(type);
    }
  }
  return by_type;
}

// False if the component is left to the migration. `values` is only for its memory.
bool copy(World& world, EntityId id, const StorePair& stores, Bundle& values) {
  if (!stores.to->is_open())
    return world.copy_fields(*stores.to, *stores.from, id, stores.starts_alike);
  values.clear();
  stores.from->pack(id, Audience::server, values);
  if (values.empty()) return false;
  limit_values(*stores.to, world.keys(), values);
  world.assign(*stores.to, id, &values);
  world.copy_stamps(*stores.to, *stores.from, id);
  return true;
}

// What values alone do not tell: whether a component with none is there, and when it last changed.
void follow_presence(World& world, EntityId id, const StorePair& stores) {
  const Store* const from = stores.from;
  const Store* const to = stores.to;
  if (!from->has(id)) {
    if (stores.was_started) world.assign(*to, id, nullptr);
    return;
  }
  if (!to->has(id) && !stores.was_started && to->name().empty()) {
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
  const auto stores = stores_by_type(world, earlier, mappings);

  std::vector<EntityId> ids = earlier.entities().all();
  ids.push_back(the_world);
  Bundle row;
  std::vector<const Store*> copied;
  std::vector<const StorePair*> left;
  for (const EntityId id : ids) {
    const Type& type = earlier.type_of(id);
    copied.clear();
    left.clear();
    auto node = orphans.extract(id);
    // Most components need none of the migration's rules, and copying them is far quicker.
    for (const StorePair& pair : stores[raw(type.id)]) {
      if (!pair.was_started && !pair.from->has(id)) continue;
      if (!node && pair.is_copyable && copy(world, id, pair, row)) {
        copied.push_back(pair.to);
      } else {
        left.push_back(&pair);
      }
    }
    if (!node && left.empty()) continue;

    row.clear();
    for (const StorePair* pair : left) pair->from->pack(id, Audience::server, row);
    OrphanedValues entry = node ? std::move(node.mapped()) : OrphanedValues{};
    migration.migrate_entity(id, mappings[raw(type.id)], row, entry, copied);
    if (entry != OrphanedValues{}) orphans.emplace(id, std::move(entry));
    for (const StorePair* pair : left) {
      if (pair->to != nullptr) follow_presence(world, id, *pair);
    }
  }
  world.remove_strays();
  return {};
}

}  // namespace patina
