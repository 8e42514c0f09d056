// Which entities exist, and of what type. An id is a place in this table and a count of that
// place's earlier tenants, so no id is ever given out twice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "common/ids.hpp"

namespace patina {

inline constexpr unsigned entity_index_bits = 24;

constexpr std::uint32_t index_of(EntityId id) {
  return static_cast<std::uint32_t>(raw(id) & ((1U << entity_index_bits) - 1));
}

constexpr std::uint64_t generation_of(EntityId id) { return raw(id) >> entity_index_bits; }

// Holds the components that belong to the world as a whole. It has no place, is not counted or
// listed, and cannot be despawned.
inline constexpr EntityId the_world{std::uint64_t{1} << entity_index_bits};

class Entities {
 public:
  static constexpr std::size_t max_count = (std::size_t{1} << entity_index_bits) - 1;

  // EntityId::none when the table is full.
  EntityId create(TypeId type);
  void create_the_world(TypeId type) { rows_[0] = {1, true, type}; }
  void destroy(EntityId id);
  // For a saved table, place by place. Without a type, the id is the next to be given out there,
  // unless it is `reserved` for an entity that cannot be loaded. False if it is not the next
  // place's.
  bool append(EntityId id, std::optional<TypeId> type, bool reserved);
  // Gives each entity `types[its present type]`.
  void retype(std::span<const TypeId> types);

  [[nodiscard]] bool alive(EntityId id) const {
    return id != EntityId::none && at(index_of(id)) == id;
  }
  // The entity at a place, if any.
  [[nodiscard]] EntityId at(std::uint32_t index) const {
    if (index >= rows_.size() || !rows_[index].alive) return EntityId::none;
    return id_at(index);
  }
  // The same or, where there is none, the id that the next will have.
  [[nodiscard]] EntityId id_at(std::uint32_t index) const {
    return EntityId{std::uint64_t{rows_[index].generation} << entity_index_bits | index};
  }
  [[nodiscard]] std::uint32_t indexes() const { return static_cast<std::uint32_t>(rows_.size()); }
  [[nodiscard]] TypeId type(EntityId id) const { return rows_[index_of(id)].type; }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t count(TypeId type) const {
    return raw(type) < count_by_type_.size() ? count_by_type_[raw(type)] : 0;
  }
  // A scan of the whole table, for audits.
  [[nodiscard]] std::vector<EntityId> all() const;

 private:
  struct Row {
    std::uint32_t generation : 31 = 0;
    bool alive : 1 = false;
    TypeId type{};
  };

  void occupy(std::uint32_t index, TypeId type);

  std::vector<Row> rows_{Row{}};  // The first is kept for `the_world`.
  // The lowest is reused first, so the next id follows from the table alone and not its history.
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> free_;
  std::size_t count_ = 0;
  std::vector<std::size_t> count_by_type_;
};

}  // namespace patina
