#include "server/ecs/entities.hpp"

#include <algorithm>

#include "common/assert.hpp"

namespace patina {
namespace {

// Keeps ids below 2^53, where JSON readers still hold them exactly.
constexpr std::uint32_t last_generation = (1U << (53 - entity_index_bits)) - 1;

}  // namespace

EntityId Entities::create(TypeId type) {
  if (free_.empty()) {
    if (rows_.size() > max_count) return EntityId::none;
    free_.push(static_cast<std::uint32_t>(rows_.size()));
    rows_.emplace_back();
  }
  const std::uint32_t index = free_.top();
  free_.pop();
  occupy(index, type);
  return at(index);
}

bool Entities::append(EntityId id, std::optional<TypeId> type, bool reserved) {
  const std::uint64_t generation = generation_of(id);
  if (index_of(id) != rows_.size() || generation > last_generation) return false;
  rows_.push_back({static_cast<std::uint32_t>(generation) & last_generation});
  if (type) occupy(index_of(id), *type);
  if (!type && !reserved && generation < last_generation) free_.push(index_of(id));
  return true;
}

void Entities::occupy(std::uint32_t index, TypeId type) {
  rows_[index].type = type;
  rows_[index].alive = true;
  if (raw(type) >= count_by_type_.size()) count_by_type_.resize(raw(type) + std::size_t{1});
  ++count_by_type_[raw(type)];
  ++count_;
}

void Entities::destroy(EntityId id) {
  PATINA_ASSERT(alive(id));
  Row& row = rows_[index_of(id)];
  row.alive = false;
  --count_by_type_[raw(row.type)];
  --count_;
  if (row.generation == last_generation) return;
  ++row.generation;
  free_.push(index_of(id));
}

void Entities::retype(std::span<const TypeId> types) {
  count_by_type_.assign(raw(std::ranges::max(types)) + std::size_t{1}, 0);
  for (Row& row : rows_) {
    if (!row.alive) continue;
    row.type = types[raw(row.type)];
    if (&row != rows_.data()) ++count_by_type_[raw(row.type)];
  }
}

std::vector<EntityId> Entities::all() const {
  std::vector<EntityId> ids;
  ids.reserve(count_);
  for (std::uint32_t index = 1; index < rows_.size(); ++index) {
    if (rows_[index].alive) ids.push_back(at(index));
  }
  return ids;
}

}  // namespace patina
