// A client's copy of the part of the world that it sees.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include <tsl/robin_map.h>

#include "client/core/renumbering.hpp"
#include "client/core/trail.hpp"
#include "common/random.hpp"
#include "common/space/terrain.hpp"
#include "proto/catalog.hpp"
#include "proto/wire/delta.hpp"

namespace patina {

struct Mirrored {
  EntityId id{};
  TypeId type{};
  Location location{};
  std::unique_ptr<Trail> trail{};  // Only while it moves on the ground.
  Bundle state{};
  Sequence located_by = 0;  // The delta that last changed its holder or slot.
  bool tracked = false;     // Whether a track may lead to it.
};

class Mirror {
 public:
  static constexpr std::size_t max_entities = std::size_t{1} << 24U;

  // Fails on a delta that does not fit the catalog or the mirror; the connection is then useless.
  Result<> apply(const Delta& delta, const Catalog& catalog);

  // For a new catalog. What it holds stays in sight until the server has sent it again.
  void renumber(const Renumbering& numbers, const Catalog& catalog);

  [[nodiscard]] const Mirrored* find(EntityId id) const;
  // Pairs of an id and its entity, in no particular order.
  [[nodiscard]] auto entities() const {
    return entities_ | std::views::transform([](const auto& entry) {
             return std::pair<EntityId, const Mirrored&>(entry.first, *entry.second);
           });
  }

  // By slot. Under loss two items can claim one slot or one hand for a moment: the newer claim
  // wins.
  [[nodiscard]] std::vector<const Mirrored*> carried_by(EntityId holder) const;
  [[nodiscard]] const Mirrored* equipped_by(EntityId holder) const;

  // What is solid, by rising id.
  [[nodiscard]] std::span<const Outline> obstacles() const { return obstacles_; }
  // Calls `visit(entity)` for each on the ground that has moved lately, and some that have not.
  template <class Visit>
  void each_mover(const Visit& visit) const {
    for (const auto& [id, entity] : tracks_) {
      if (entity != nullptr && std::holds_alternative<Ground>(entity->location)) visit(*entity);
    }
  }

  // The sum of `digest_of` over all entities.
  [[nodiscard]] std::uint64_t digest() const;

 private:
  struct Scrambled {
    std::size_t operator()(EntityId id) const { return scramble(raw(id)); }
  };
  // Flat, so that a look-up waits for memory once.
  template <class Value>
  using ById = tsl::robin_map<EntityId, Value, Scrambled>;

  struct Tracked {
    EntityId id{};
    Mirrored* entity = nullptr;  // Saves a look-up for each nudge.
  };

  Result<> apply(const Record& record, const DeltaHeader& header, const Catalog& catalog);
  void preload(const Delta& delta) const;
  void outline_obstacles(const Catalog& catalog);
  void note_if_box(const Mirrored& entity, const Catalog& catalog);
  void remove(EntityId id);
  void unlink(const Mirrored& item);
  Mirrored* on_track(Track track);

  ById<std::unique_ptr<Mirrored>> entities_;
  ById<std::vector<const Mirrored*>> carried_;
  std::vector<Tracked> tracks_;
  std::vector<const Mirrored*> boxes_;  // Those whose type can be solid, by rising id.
  std::vector<Outline> obstacles_;
};

}  // namespace patina
