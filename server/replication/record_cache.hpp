// Holds each entity that a client may see, as of the last tick, with its records encoded once for
// all. What is far from every client is let go of, a little at a time.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/memory/prefetch.hpp"
#include "common/space/tile_map.hpp"
#include "proto/bundle.hpp"
#include "server/ecs/entities.hpp"
#include "server/ecs/sparse_array.hpp"
#include "server/replication/movers.hpp"
#include "server/replication/pending_update.hpp"
#include "server/replication/visibility.hpp"

namespace patina {

// All that a client needs of a resting entity is in its first cache line.
struct alignas(64) Published {
  EntityId id{};
  EntityId holder{};
  Spot spot{};                    // While it has no holder.
  MoverId mover = MoverId::none;  // Through `RecordCache::set_mover`.
  TypeId type{};
  bool has_moved = false;  // Since `whole` was encoded. Then it has a mover.
  bool is_deep = false;    // It is hidden, or its holder is held, and so it has a `deep_exposure`.
  std::string whole{};     // Its record for everyone. Most fit the string itself.

  Tick examined_at{};
  bool put_off = false;  // Whether it has a change that is yet to be published.
  Location location{};
  Bundle state{};  // What everyone may see.
  Exposure deep_exposure{};

  [[nodiscard]] Exposure exposure() const {
    return is_deep ? deep_exposure : Exposure{holder != EntityId::none ? holder : id};
  }
  void set_exposure(Exposure now) {
    is_deep = false;
    is_deep = now != exposure();
    deep_exposure = now;
  }
};

// Of whatever carries it, or its own. Nowhere if it is null, or `find(holder)` is.
template <class Find>
Spot outermost_spot(const Published* entity, const Find& find) {
  while (entity != nullptr && entity->holder != EntityId::none) entity = find(entity->holder);
  return entity != nullptr ? entity->spot : nowhere;
}

// An entity that has just come into a client's view, with what the cache keeps beside it.
struct NewlyPublished {
  std::unique_ptr<Published> entity;
  Priority priority{};
  bool has_inventory = false;
};

class RecordCache {
 public:
  explicit RecordCache(MapSize map);

  [[nodiscard]] const Published* find(EntityId id) const {
    const Published* entity = by_index_[index_of(id)].get();
    return entity != nullptr && entity->id == id ? entity : nullptr;
  }
  [[nodiscard]] Published* find(EntityId id) {
    return const_cast<Published*>(std::as_const(*this).find(id));
  }
  [[nodiscard]] Spot spot_of(const Published* entity) const {
    return outermost_spot(entity, [this](EntityId holder) { return find(holder); });
  }
  // False only for an entity that is known to have no inventory.
  [[nodiscard]] bool may_carry(EntityId id) const {
    return index_of(id) >= carries_nothing_.size() || !carries_nothing_[index_of(id)];
  }
  // These two spare a look at the entity itself. It must be alive and, for the second, held.
  [[nodiscard]] bool holds(EntityId id) const { return by_index_[index_of(id)] != nullptr; }
  [[nodiscard]] MoverId mover_of(EntityId id) const {
    return is_mover_[index_of(id)] ? movers_[index_of(id)] : MoverId::none;
  }
  // It lasts beyond a removal, until another entity with that index is added.
  [[nodiscard]] Priority priority_of(EntityId id) const {
    const std::uint32_t index = index_of(id);
    if (index >= priorities_.size()) return Priority::item;
    return is_mover_[index] ? std::min(priorities_[index], Priority::object) : priorities_[index];
  }
  // The two steps of `each_prefetched`. The second is for what a client needs, unless told more.
  void prefetch_slot(EntityId id) const { prefetch(&by_index_[index_of(id)]); }
  void prefetch_entity(EntityId id, std::size_t bytes = 1) const {
    if (const Published* entity = by_index_[index_of(id)].get()) prefetch(entity, bytes);
  }

  void add(NewlyPublished fresh);
  void remove(EntityId id);
  void set_priority(EntityId id, Priority priority) { priorities_[index_of(id)] = priority; }
  void set_mover(Published& entity, MoverId mover) {
    entity.mover = movers_.write(index_of(entity.id)) = mover;
    is_mover_[index_of(entity.id)] = mover != MoverId::none;
  }

  // It may name some that were removed.
  [[nodiscard]] const std::vector<EntityId>& roster() const { return roster_; }

  // For every client's interest area, in every tick.
  void mark(const InterestArea& area, Tick tick);
  // False only if no interest area had it in that tick.
  [[nodiscard]] bool was_marked(Spot spot, Tick tick) const {
    return marks_[block_number(spot.x / block_side, spot.y / block_side)] == tick;
  }
  // Some of those that were outside all interest areas in that tick, or all of them if there were
  // none.
  std::span<const EntityId> unseen_in(Tick tick);

 private:
  static constexpr int block_side = 32;

  [[nodiscard]] std::size_t block_number(int column, int row) const {
    const int number = row * columns_ + column;
    return static_cast<std::size_t>(number);
  }

  SparseArray<std::unique_ptr<Published>> by_index_;
  SparseArray<MoverId> movers_;
  // By index too, and small enough to stay in a cache.
  std::vector<bool> carries_nothing_;
  std::vector<bool> is_mover_;
  std::vector<Priority> priorities_;
  std::vector<EntityId> roster_;
  std::vector<EntityId> unseen_;
  std::size_t next_to_check_ = 0;
  std::size_t added_ = 0;  // Since the last check.
  int columns_;
  int rows_;
  std::vector<Tick> marks_;
  Tick last_marked_{};
};

}  // namespace patina
