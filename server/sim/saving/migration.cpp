#include "server/sim/saving/migration.hpp"

#include "server/ecs/field_limits.hpp"
#include "server/ecs/written_fields.hpp"
#include "server/game/space/space.hpp"
#include "server/sim/saving/inferred_writes.hpp"

namespace patina {

Migration::Migration(World& world, const SaveSchema& schema)
    : world_(world), schema_(schema), place_fields_(Place::fields()) {
  for (const Type& type : world.types()) types_.emplace(type.name, type.id);
  for (const auto& [key, info] : world.keys().all()) {
    if (info.store == nullptr) continue;
    by_name_.emplace(info.name, Match{info.name, key, &info});
    if (info.fallback) gained_[info.store].set(key, *info.fallback);
  }
  for (const auto& [key, saved] : schema.keys) {
    saved_keys_.emplace(saved.name, key);
    by_saved_key_.resize(raw(key) + std::size_t{1});
    const Match& known = by_saved_key_.back() = match(saved.name);
    if (known.takes(saved.zero)) gained_[known.info->store].erase(known.key);
    if (!known.takes(saved.zero)) has_lost_keys_ = true;
    if (saved.name == WrittenFields::name) lists_writes_ = true;
    if (is_mod_field(saved.name)) has_mod_fields_ = true;
  }
  std::erase_if(gained_, [](const auto& entry) { return entry.second.empty(); });
}

Migration::Match Migration::match(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : Match{name};
}

Migration::TypeMapping Migration::mapping_of(const SavedType& saved) const {
  TypeMapping mapping{&saved};
  if (const auto found = types_.find(saved.name); found != types_.end())
    mapping.type = found->second;
  for (const auto& [name, value] : saved.initial) {
    const Match known = match(name);
    if (!known.takes(value)) continue;
    mapping.initial.set(known.key, value);
    if (std::ranges::count(mapping.started, known.info->store) == 0)
      mapping.started.push_back(known.info->store);
    if (mapping.type && !world_.type(*mapping.type).starts_with(known.info->store))
      mapping.has_lost_a_part = true;
  }
  return mapping;
}

Result<> Migration::check(const Bundle& row) const {
  for (const auto& [key, value] : row.entries()) {
    if (raw(key) >= by_saved_key_.size() || by_saved_key_[raw(key)].name.empty())
      return fail("key {} has no name", raw(key));
  }
  return {};
}

void Migration::add_named(const Bundle& row, NamedValues& values) const {
  const Bundle whole = with_zeros(row);
  for (const auto& [key, value] : whole.entries())
    values.insert_or_assign(schema_.keys.at(key).name, value);
}

// A mod's field that is kept must be there even as a zero, or it would come back as a new one, with
// its default. The name of such a field is that of its component, a dot and its own.
Bundle Migration::with_zeros(const Bundle& row) const {
  Bundle whole = row;
  for (const auto& [key, value] : row.entries()) {
    const std::string prefix = schema_.keys.at(key).name + ".";
    for (auto member = saved_keys_.lower_bound(prefix);
         member != saved_keys_.end() && member->first.starts_with(prefix); ++member) {
      if (row.find(member->second) == nullptr)
        whole.set(member->second, schema_.keys.at(member->second).zero);
    }
  }
  return whole;
}

// Or an empty gun would come back with what a new one starts with.
void Migration::keep_blank_parts(const Type& type, const TypeMapping& mapping,
                                 NamedValues& of_parts) const {
  for (const auto& [key, value] : mapping.initial.entries()) {
    const KeyInfo& info = world_.keys().info(key);
    if (!type.starts_with(info.store)) of_parts.emplace(info.name, info.zero);
  }
}

void Migration::take(const Match& match, const Value& value) {
  std::size_t at = 0;
  while (at < sorted_count_ && sorted_[at].first != match.info->store) ++at;
  if (at == sorted_count_) {
    if (sorted_count_++ == sorted_.size()) sorted_.emplace_back();
    sorted_[at].first = match.info->store;
    sorted_[at].second.clear();
  }
  sorted_[at].second.set(match.key, value);
}

void Migration::assign(EntityId id, const Store& store, Bundle& values) {
  // A kept field does not bring back a mod's component that has since been removed.
  if (!store.name().empty() && !values.get<bool>(match(store.name()).key))
    return world_.assign(store, id, nullptr);
  const auto gained = gained_.find(&store);
  if (store.is_open() || gained != gained_.end()) {
    const Type& type = world_.type_of(id);
    whole_.clear();
    if (gained != gained_.end()) {
      for (const auto& [key, fallback] : gained->second.entries()) {
        const Value* value = type.starts_with(&store) ? type.initial.find(key) : &fallback;
        if (value != nullptr) whole_.set(key, *value);
      }
    }
    whole_.apply(values);
    std::swap(values, whole_);
  }
  repairs_ += limit_values(store, world_.keys(), values);
  world_.assign(store, id, &values);
}

// An entity that was kept whole may be older than the schema.
void Migration::list_writes(EntityId id, const TypeMapping& mapping, const Bundle& row,
                            const OrphanedValues& orphans) {
  if (orphans.type ? orphans.values.contains(WrittenFields::name) : lists_writes_) return;
  const FindKey find_key = [this](std::string_view name) { return match(name).info; };
  assume_writes(world_, id, orphans.of_parts);
  if (orphans.type) return infer_writes(world_, id, mapping.saved, orphans.values, find_key);
  assume_writes(world_, id, orphans.values);
  if (!has_mod_fields_) return;
  NamedValues values;
  add_named(row, values);
  infer_writes(world_, id, mapping.saved, values, find_key);
}

Location Migration::migrate_entity(EntityId id, const TypeMapping& mapping, const Bundle& row,
                                   OrphanedValues& orphans, std::span<const Store* const> copied) {
  const Type& type = world_.type_of(id);
  const auto has_lost_part = [&](const Match& known) {
    return !type.starts_with(known.info->store) &&
           std::ranges::count(mapping.started, known.info->store) > 0;
  };
  sorted_count_ = 0;
  const OrphanedValues earlier = std::exchange(orphans, {});
  for (const auto& [name, value] : earlier.of_parts) {
    const Match known = match(name);
    if (known.takes(value) && type.starts_with(known.info->store)) {
      take(known, value);
    } else {
      orphans.of_parts.emplace(name, value);
    }
  }
  for (const auto& [name, value] : earlier.values) {
    if (const Match known = match(name); !known.takes(value)) {
      orphans.values.emplace(name, value);
    } else if (has_lost_part(known)) {
      orphans.of_parts.emplace(name, value);
    } else {
      take(known, value);
    }
  }
  const bool may_keep = has_lost_keys_ || mapping.has_lost_a_part;
  const Bundle whole = may_keep ? with_zeros(row) : Bundle();
  for (const auto& [key, value] : (may_keep ? whole : row).entries()) {
    if (const Match& known = by_saved_key_[raw(key)]; !known.takes(value)) {
      orphans.values.insert_or_assign(std::string(known.name), value);
    } else if (has_lost_part(known)) {
      orphans.of_parts.insert_or_assign(std::string(known.name), value);
    } else {
      take(known, value);
    }
  }
  if (mapping.has_lost_a_part) keep_blank_parts(type, mapping, orphans.of_parts);

  // A component that the type started with, and that has no values left, is blank or was removed.
  const auto sorted = std::span(sorted_).first(sorted_count_);
  for (const Store* store : mapping.started) {
    Bundle none;
    if (std::ranges::count(copied, store) == 0 && type.starts_with(store) &&
        std::ranges::count(sorted, store, &decltype(sorted_)::value_type::first) == 0) {
      assign(id, *store, none);
    }
  }
  Place place;
  for (auto& [store, values] : sorted) {
    if (store == &world_.store_of<Place>()) {
      unpack_fields(place_fields_, values, &place);
    } else {
      assign(id, *store, values);
    }
  }
  list_writes(id, mapping, row, earlier);
  return place.location;
}

}  // namespace patina
