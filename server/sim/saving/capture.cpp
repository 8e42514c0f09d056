#include "server/sim/saving/capture.hpp"

#include "server/game/maps/furnishing.hpp"
#include "server/game/maps/maps.hpp"
#include "server/sim/succession.hpp"

namespace patina {

Legend legend_of(const World& world, std::uint64_t content_digest) {
  Legend legend{.content = content_digest, .map = world.resource<SpawnRecord>().map};
  for (const auto& [key, info] : world.keys().all()) {
    if (info.store != nullptr) legend.keys.emplace(key, SavedKey{info.name, info.zero});
  }
  for (const Type& type : world.types()) {
    legend.types.push_back({type.name});
    for (const auto& [key, value] : type.initial.entries())
      legend.types.back().initial.emplace(world.keys().info(key).name, value);
  }
  return legend;
}

Capture::Capture(const World& world, const std::vector<std::uint32_t>& places, bool is_snapshot)
    : heading_{world.seed(), world.rate(),         world.resource<OpenMap>().name,
               world.now(),  world.random_state(), pack_keepsakes(world, is_snapshot)} {
  const Entities& entities = world.entities();
  ids_.reserve(places.size());
  types_.reserve(places.size());
  for (const std::uint32_t place : places) {
    const EntityId id = ids_.emplace_back(entities.id_at(place));
    types_.push_back(entities.alive(id) ? std::optional(entities.type(id)) : std::nullopt);
  }
  for (const Store* store : world.stores()) {
    if (store->fields().empty() && !store->is_open()) continue;
    if (Excerpt excerpt = store->excerpt(ids_); !excerpt.empty())
      excerpts_.push_back(std::move(excerpt));
  }
}

WorldChanges Capture::encode() {
  WorldChanges changes{patina::encode(heading_)};
  if (legend) changes.legend = patina::encode(*legend);
  if (kept) changes.kept = patina::encode(*kept);
  changes.entities.reserve(ids_.size());
  SavedEntity entity;
  for (std::uint32_t at = 0; at < ids_.size(); ++at) {
    entity.id = ids_[at];
    entity.type = types_[at];
    entity.state.clear();
    for (Excerpt& excerpt : excerpts_) excerpt.pack(at, entity.state);
    changes.entities.emplace_back(index_of(entity.id), patina::encode(entity));
  }
  return changes;
}

}  // namespace patina
