// All the components of one kind, packed side by side, with a record of which changed and when.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/memory/prefetch.hpp"
#include "server/ecs/class_number.hpp"
#include "server/ecs/entities.hpp"
#include "server/ecs/field.hpp"
#include "server/ecs/sparse_array.hpp"
#include "server/ecs/store_snapshot.hpp"

namespace patina {

// Orders changes more finely than ticks do: it rises between any two systems that could see each
// other's writes.
using Stamp = std::uint64_t;

class Store {
 public:
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  [[nodiscard]] bool has(EntityId id) const { return may_have(id) && row_of(id) != no_row; }
  // Quicker, but also true for an id whose place another entity has taken.
  [[nodiscard]] bool may_have(EntityId id) const {
    return (present_[word_of(id)] & bit_of(id)) != 0;
  }
  // In an order that depends on history: sort them where order matters.
  [[nodiscard]] std::span<const EntityId> ids() const { return ids_; }
  void remove(EntityId id);
  // The two steps of `each_prefetched`, for an entity that is soon to be looked up.
  void prefetch_row(EntityId id) const { prefetch(&rows_[index_of(id)]); }
  void prefetch_component(EntityId id) const {
    const std::uint32_t row = rows_[index_of(id)].row;
    if (row != no_row) prefetch(value(row));
  }
  // In place of the second, for one that is to be written.
  void prefetch_for_writing(EntityId id) const {
    prefetch_component(id);
    if (const std::uint32_t row = rows_[index_of(id)].row; row != no_row) prefetch(&stamps_[row]);
  }

  // 0 if the entity has no such component.
  [[nodiscard]] Stamp added_at(EntityId id) const;
  [[nodiscard]] Stamp changed_at(EntityId id) const;
  // For a component that is in both, and was written here in this tick.
  void copy_stamps(const Store& from, EntityId id) {
    stamps_[row_of(id)] = from.stamps_[from.row_of(id)];
  }
  // The entities whose component was added, written or removed. One may be named twice.
  [[nodiscard]] std::span<const EntityId> changed_this_tick() const { return changing_; }
  [[nodiscard]] std::span<const EntityId> changed_last_tick() const { return changed_; }
  void end_tick(Stamp next);
  // Every component will count as older than any system.
  void forget_changes();

  // None for a component that was declared at run time, which has a name instead.
  [[nodiscard]] std::optional<std::size_t> component_class() const { return class_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_open() const { return open_; }
  // Null if the entity has no such component. It is for a Field to read.
  [[nodiscard]] const void* find_raw(EntityId id) const {
    const std::uint32_t row = row_of(id);
    return row != no_row ? value(row) : nullptr;
  }
  [[nodiscard]] const Fields& fields() const { return fields_; }
  // The widest audience of any of its values.
  [[nodiscard]] Audience audience() const { return audience_; }
  // Adds the values that `audience` may see, leaving out zeros.
  void pack(EntityId id, Audience audience, Bundle& bundle) const {
    if (audience < audience_) return;
    if (const std::uint32_t row = row_of(id); row != no_row) pack(value(row), audience, bundle);
  }
  void pack(const void* component, Audience audience, Bundle& bundle) const;
  [[nodiscard]] virtual StoreSnapshot snapshot(std::span<const EntityId> ids) const = 0;
  // Makes the component what `bundle` says, adding it if the bundle has any of its keys.
  void unpack(EntityId id, const Bundle& bundle, const KeyTable& keys, Stamp stamp);
  // The same for a bundle of only its own keys, and it is added even if that is empty.
  void assign(EntityId id, const Bundle& own, Stamp stamp);
  // The same from the fields in a store of the same class, with their stamps. It does nothing
  // and gives false if one is beyond its limits or, unless `even_if_blank`, all are zero.
  bool copy_fields(const Store& from, EntityId id, Stamp stamp, bool even_if_blank);
  // Room for as many as that has room for.
  void reserve_like(const Store& other);

 protected:
  static constexpr std::uint32_t no_row = std::numeric_limits<std::uint32_t>::max();

  Store(std::size_t number, Fields fields);
  // For an open component.
  Store(std::size_t number, Audience audience) : class_(number), audience_(audience), open_(true) {}
  Store(std::string name, Audience audience)
      : name_(std::move(name)), audience_(audience), open_(true) {}

  [[nodiscard]] std::uint32_t row_of(EntityId id) const {
    const auto [row, generation] = rows_[index_of(id)];
    return generation == generation_of(id) ? row : no_row;
  }
  // Fills `indexes` with those in `ids` of the entities that have a component, and gives their
  // rows.
  std::vector<std::uint32_t> rows_of(std::span<const EntityId> ids,
                                     std::vector<std::uint32_t>& indexes) const;
  // Adds a blank component if there is none.
  std::uint32_t writable_row(EntityId id, Stamp stamp);
  void mark(EntityId id, std::uint32_t row, Stamp stamp) {
    if (stamps_[row].changed() < tick_began_) changing_.push_back(id);
    stamps_[row].change(stamp);
  }

 private:
  struct RowOfIndex {
    std::uint32_t row = no_row;
    std::uint32_t generation = 0;  // As in `ids_`, which a lookup then need not wait for.
  };

  // 48 bits of each, which last for a century at the highest tick rate.
  class Stamps {
   public:
    explicit Stamps(Stamp added = 0) : added_low_(low(added)), added_high_(high(added)) {}

    [[nodiscard]] Stamp added() const { return Stamp{added_high_} << 32U | added_low_; }
    [[nodiscard]] Stamp changed() const { return Stamp{changed_high_} << 32U | changed_low_; }
    void change(Stamp stamp) {
      changed_low_ = low(stamp);
      changed_high_ = high(stamp);
    }

   private:
    static std::uint32_t low(Stamp stamp) { return static_cast<std::uint32_t>(stamp); }
    static std::uint16_t high(Stamp stamp) { return static_cast<std::uint16_t>(stamp >> 32U); }

    std::uint32_t added_low_;
    std::uint32_t changed_low_ = 0;
    std::uint16_t added_high_;
    std::uint16_t changed_high_ = 0;
  };

  static std::uint32_t word_of(EntityId id) { return index_of(id) / 64; }
  static std::uint64_t bit_of(EntityId id) { return std::uint64_t{1} << index_of(id) % 64; }

  [[nodiscard]] virtual const void* value(std::uint32_t row) const = 0;
  virtual void* value(std::uint32_t row) = 0;
  virtual void pack_open(const void* component, Bundle& bundle) const = 0;
  virtual void assign_open(void* component, const Bundle& own) = 0;
  virtual void push_blank() = 0;
  virtual void reserve_values(std::size_t count) = 0;
  virtual void replace_with_last(std::uint32_t row) = 0;

  std::optional<std::size_t> class_;
  std::string name_;
  Fields fields_;
  Audience audience_ = Audience::server;
  bool open_ = false;
  SparseArray<RowOfIndex> rows_;
  SparseArray<std::uint64_t> present_;  // A bit for each index with a row, to fit a cache.
  std::vector<EntityId> ids_;
  std::vector<Stamps> stamps_;
  Stamp tick_began_ = 1;
  std::vector<EntityId> changing_;
  std::vector<EntityId> changed_;
};

// Pointers to components last until one is next added to this store, or removed.
template <class Component>
class StoreOf final : public Store {
 public:
  StoreOf() : Store(class_number<Component>(), declaration()) {}
  // For a NamedStore.
  StoreOf(std::string name, Audience audience) : Store(std::move(name), audience) {}

  [[nodiscard]] const Component* find(EntityId id) const {
    const std::uint32_t row = row_of(id);
    return row != no_row ? &values_[row] : nullptr;
  }
  Component* write(EntityId id, Stamp stamp) {
    const std::uint32_t row = row_of(id);
    if (row == no_row) return nullptr;
    mark(id, row, stamp);
    return &values_[row];
  }
  Component& write_or_add(EntityId id, Stamp stamp) {
    const std::uint32_t row = writable_row(id, stamp);
    return values_[row];
  }

  [[nodiscard]] StoreSnapshot snapshot(std::span<const EntityId> ids) const override {
    std::vector<std::uint32_t> indexes;
    std::vector<Component> copies;
    const std::vector<std::uint32_t> rows = rows_of(ids, indexes);
    copies.reserve(rows.size());
    for (const std::uint32_t row : rows) copies.push_back(values_[row]);
    return {fields(), std::move(indexes), std::move(copies)};
  }

 private:
  static auto declaration() {
    if constexpr (Open<Component>) {
      return Component::audience;
    } else {
      return Component::fields();
    }
  }

  [[nodiscard]] const void* value(std::uint32_t row) const override { return &values_[row]; }
  void* value(std::uint32_t row) override { return &values_[row]; }
  void pack_open(const void* component, Bundle& bundle) const override {
    if constexpr (Open<Component>) static_cast<const Component*>(component)->pack(bundle);
  }
  void assign_open(void* component, const Bundle& own) override {
    if constexpr (Open<Component>) static_cast<Component*>(component)->assign(own);
  }
  void push_blank() override { values_.emplace_back(); }
  void reserve_values(std::size_t count) override { values_.reserve(count); }
  void replace_with_last(std::uint32_t row) override {
    std::swap(values_[row], values_.back());
    values_.pop_back();
  }

  std::vector<Component> values_;
};

// Of a component that is declared at run time.
using NamedStore = StoreOf<OpenComponent>;

}  // namespace patina
