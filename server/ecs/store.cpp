#include "server/ecs/store.hpp"

#include <algorithm>

#include "common/memory/clear_and_trim.hpp"
#include "server/ecs/field_limits.hpp"

namespace patina {

Store::Store(std::size_t number, Fields fields) : class_(number), fields_(std::move(fields)) {
  for (const Field& field : fields_) audience_ = std::min(audience_, field.audience);
}

std::uint32_t Store::writable_row(EntityId id, Stamp stamp) {
  std::uint32_t row = row_of(id);
  if (row == no_row) {
    row = static_cast<std::uint32_t>(ids_.size());
    rows_.write(index_of(id)) = {row, static_cast<std::uint32_t>(generation_of(id))};
    present_.write(word_of(id)) |= bit_of(id);
    ids_.push_back(id);
    stamps_.emplace_back(stamp);
    push_blank();
  }
  mark(id, row, stamp);
  return row;
}

void Store::remove(EntityId id) {
  if (!has(id)) return;
  const std::uint32_t row = row_of(id);
  mark(id, row, tick_began_);
  rows_.write(index_of(ids_.back())).row = row;
  rows_.write(index_of(id)) = {};
  present_.write(word_of(id)) &= ~bit_of(id);
  ids_[row] = ids_.back();
  ids_.pop_back();
  stamps_[row] = stamps_.back();
  stamps_.pop_back();
  replace_with_last(row);
}

Stamp Store::added_at(EntityId id) const { return has(id) ? stamps_[row_of(id)].added() : 0; }

Stamp Store::changed_at(EntityId id) const { return has(id) ? stamps_[row_of(id)].changed() : 0; }

void Store::end_tick(Stamp next) {
  changed_.swap(changing_);
  clear_and_trim(changing_);
  tick_began_ = next;
}

void Store::forget_changes() {
  std::ranges::fill(stamps_, Stamps());
  changing_ = std::vector<EntityId>();
}

std::vector<std::uint32_t> Store::rows_of(std::span<const EntityId> ids,
                                          std::vector<std::uint32_t>& indexes) const {
  std::vector<std::uint32_t> rows;
  rows.reserve(std::min(ids.size(), ids_.size()));
  indexes.reserve(rows.capacity());
  // Most stores are far smaller than a save's list, which rises by index.
  if (constexpr std::size_t lookups_per_search = 8; ids_.size() * lookups_per_search < ids.size()) {
    for (const EntityId id : ids_) {
      const auto found = std::ranges::lower_bound(ids, index_of(id), {}, index_of);
      if (found != ids.end() && *found == id)
        indexes.push_back(static_cast<std::uint32_t>(found - ids.begin()));
    }
    std::ranges::sort(indexes);
    for (const std::uint32_t index : indexes) rows.push_back(row_of(ids[index]));
    return rows;
  }
  for (std::uint32_t index = 0; index < ids.size() && rows.size() < ids_.size(); ++index) {
    if (const std::uint32_t row = row_of(ids[index]); row != no_row) {
      indexes.push_back(index);
      rows.push_back(row);
    }
  }
  return rows;
}

void Store::pack(const void* component, Audience audience, Bundle& bundle) const {
  if (audience < audience_) return;
  if (open_) pack_open(component, bundle);
  pack_fields(fields_, component, audience, bundle);
}

void Store::unpack(EntityId id, const Bundle& bundle, const KeyTable& keys, Stamp stamp) {
  Bundle own;
  for (const auto& [key, entry] : bundle.entries()) {
    if (keys.info(key).store == this) own.set(key, entry);
  }
  if (!own.empty() || has(id)) assign(id, own, stamp);
}

void Store::assign(EntityId id, const Bundle& own, Stamp stamp) {
  void* component = value(writable_row(id, stamp));
  if (open_) assign_open(component, own);
  unpack_fields(fields_, own, component);
}

bool Store::copy_fields(const Store& from, EntityId id, Stamp stamp, bool even_if_blank) {
  const std::uint32_t source = from.row_of(id);
  if (source == no_row) return false;
  bool is_wanted = even_if_blank;
  for (const Field& field : fields_) {
    if (field.write == nullptr) continue;
    const Value read = field.read(from.value(source));
    if (!is_within_limits(field, read)) return false;
    is_wanted = is_wanted || !is_zero(read);
  }
  if (!is_wanted) return false;
  const std::uint32_t row = writable_row(id, stamp);
  for (const Field& field : fields_) {
    if (field.write == nullptr) continue;
    const Value read = field.read(from.value(source));
    // A Bundle would have made -0.0 a plain zero.
    is_zero(read) ? field.write(value(row), zero_like(read)) : field.write(value(row), read);
  }
  stamps_[row] = from.stamps_[source];
  return true;
}

void Store::reserve_like(const Store& other) {
  const std::size_t count = other.ids_.capacity();
  ids_.reserve(count);
  stamps_.reserve(count);
  changing_.reserve(other.ids_.size());
  reserve_values(count);
}

}  // namespace patina
