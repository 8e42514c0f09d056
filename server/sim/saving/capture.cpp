#include "server/sim/saving/capture.hpp"

#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/sim/saving/rebuilding.hpp"

namespace patina {

SaveSchema schema_of(const World& world, std::uint64_t content_digest) {
  SaveSchema schema{.content = content_digest, .map = world.resource<SpawnRecord>().map};
  for (const auto& [key, info] : world.keys().all()) {
    if (info.store != nullptr) schema.keys.emplace(key, SavedKey{info.name, info.zero});
  }
  for (const Type& type : world.types()) {
    schema.types.push_back({type.name});
    for (const auto& [key, value] : type.initial.entries())
      schema.types.back().initial.emplace(world.keys().info(key).name, value);
  }
  return schema;
}

Capture::Capture(const World& world, std::vector<std::uint32_t> indexes, bool is_snapshot)
    : heading_{world.seed(),
               world.rate(),
               world.resource<OpenMap>().name,
               world.now(),
               world.random_state(),
               pack_keepsakes(world, is_snapshot),
               world.resource<Membership>()},
      world_(&world),
      indexes_(std::move(indexes)) {}

void Capture::copy_rows() {
  copy_.emplace(*std::exchange(world_, nullptr), std::exchange(indexes_, {}));
}

Capture::Rows::Rows(const World& world, std::span<const std::uint32_t> indexes) {
  const Entities& entities = world.entities();
  ids_.reserve(indexes.size());
  types_.reserve(indexes.size());
  for (const std::uint32_t index : indexes) {
    const EntityId id = ids_.emplace_back(entities.id_at(index));
    types_.push_back(entities.alive(id) ? std::optional(entities.type(id)) : std::nullopt);
  }
  for (const Store* store : world.stores()) {
    if (store->fields().empty() && !store->is_open()) continue;
    if (StoreSnapshot snapshot = store->snapshot(ids_); !snapshot.empty())
      snapshots_.push_back(std::move(snapshot));
  }
}

void Capture::Rows::each(const RowVisitor& visit) {
  for (StoreSnapshot& snapshot : snapshots_) snapshot.rewind();
  SavedEntity entity;
  for (std::uint32_t at = 0; at < ids_.size(); ++at) {
    entity.id = ids_[at];
    entity.type = types_[at];
    entity.state.clear();
    for (StoreSnapshot& snapshot : snapshots_) snapshot.pack(at, entity.state);
    visit(index_of(entity.id), patina::encode(entity));
  }
}

void Capture::each_row(const RowVisitor& visit) {
  if (copy_) return copy_->each(visit);
  constexpr std::size_t rows_at_once = 4096;
  for (std::span rest(indexes_); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), rows_at_once);
    Rows(*world_, rest.first(count)).each(visit);
    rest = rest.subspan(count);
  }
}

WorldChanges Capture::encode_without_rows() const {
  WorldChanges changes{patina::encode(heading_)};
  if (schema) changes.schema = patina::encode(*schema);
  if (orphans) changes.orphans = patina::encode(*orphans);
  return changes;
}

WorldChanges Capture::encode() {
  WorldChanges changes = encode_without_rows();
  each_row([&](std::uint32_t place, const std::string& bytes) {
    changes.entities.emplace_back(place, bytes);
  });
  return changes;
}

}  // namespace patina
