// Carries an entity's values from earlier content to a world's, by name, for a load and a reload
// alike. What the new content has no use for is handed back, to be kept.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/location.hpp"
#include "proto/storage/saved.hpp"
#include "server/ecs/world.hpp"

namespace patina {

class Migration {
 public:
  // A saved type, in the world's terms.
  struct TypeMapping {
    const SavedType* saved = nullptr;
    std::optional<TypeId> type{};  // None if it is missing.
    Bundle initial{};
    std::vector<const Store*> started{};
    bool has_lost_a_part = false;
  };

  // Both outlive this.
  Migration(World& world, const SaveSchema& schema);

  // `saved` outlives the answer.
  [[nodiscard]] TypeMapping mapping_of(const SavedType& saved) const;
  [[nodiscard]] bool was_known(std::string_view key) const { return saved_keys_.contains(key); }
  // Fails if the schema lacks one of its keys. The others here take only what has passed.
  [[nodiscard]] Result<> check(const Bundle& row) const;
  // What the world calls a saved key. Null if it has no such key.
  [[nodiscard]] const KeyInfo* info_of(Key saved) const { return by_saved_key_[raw(saved)].info; }
  // Adds the row's values by name.
  void add_named(const Bundle& row, NamedValues& values) const;

  // For an entity that has what its type starts with. Afterwards `orphans` holds what is still left
  // over. Gives where it was, without putting it there. The components that are `copied` are left
  // alone, and the row has none of their values.
  Location migrate_entity(EntityId id, const TypeMapping& mapping, const Bundle& row,
                          OrphanedValues& orphans, std::span<const Store* const> copied = {});
  // How many values it has had to bring into their fields' ranges.
  [[nodiscard]] std::size_t repairs() const { return repairs_; }

 private:
  struct Match {
    std::string_view name{};
    Key key = Key::none;
    const KeyInfo* info = nullptr;  // Null if the world has no such key.

    [[nodiscard]] bool takes(const Value& value) const {
      return info != nullptr && info->zero.index() == value.index();
    }
  };

  [[nodiscard]] Match match(std::string_view name) const;
  [[nodiscard]] Bundle with_zeros(const Bundle& row) const;
  void keep_blank_parts(const Type& type, const TypeMapping& mapping, NamedValues& of_parts) const;
  void take(const Match& match, const Value& value);
  void assign(EntityId id, const Store& store, Bundle& values);
  void list_writes(EntityId id, const TypeMapping& mapping, const Bundle& row,
                   const OrphanedValues& orphans);

  World& world_;
  const SaveSchema& schema_;
  std::size_t repairs_ = 0;
  bool has_lost_keys_ = false;
  bool lists_writes_ = false;    // Whether the rows have WrittenFields.
  bool has_mod_fields_ = false;  // In the schema.
  std::map<std::string_view, Key> saved_keys_;
  std::map<std::string_view, Match> by_name_;
  std::map<std::string_view, TypeId> types_;
  std::vector<Match> by_saved_key_;
  // The fields that components have gained, with their usual values.
  std::map<const Store*, Bundle> gained_;
  Fields place_fields_;
  // The values of the entity in hand. Only the first `sorted_count_` are in use.
  std::vector<std::pair<const Store*, Bundle>> sorted_;
  std::size_t sorted_count_ = 0;
  Bundle whole_;  // Kept for its memory.
};

}  // namespace patina
