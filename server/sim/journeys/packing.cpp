#include "server/sim/journeys/packing.hpp"

#include <ranges>
#include <set>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/loose_goods.hpp"
#include "server/game/players/players.hpp"
#include "server/game/transactions/totals.hpp"
#include "server/game/travel/serials.hpp"
#include "server/game/unpacked.hpp"
#include "server/sim/journeys/rebasing.hpp"
#include "server/sim/saving/migration.hpp"
#include "server/sim/saving/rebuilding.hpp"

namespace patina {
namespace {

class CharacterPacker {
 public:
  CharacterPacker(const LoadedWorld& loaded, std::int64_t departure)
      : world_(loaded.world),
        orphans_(loaded.orphans),
        departure_(departure),
        rebasing_(Rebasing::out_of(world_)),
        packed_{world_.resource<Membership>().enrolment.world, world_.rate()} {}

  void add(EntityId id) {
    SavedEntity& row = packed_.entities.emplace_back(id, number_of(world_.type_of(id)));
    packed_.totals_left[raw(*row.type)] -= quantity_of(world_, id);
    for (const Store* store : world_.stores()) {
      if (!store->has(id) || world_.is_local(store)) continue;
      stores_.insert(store);
      store->pack(id, Audience::server, row.state);
    }
    if (world_.part<Item>(id) != nullptr && !world_.has<Serial>(id))
      row.state.set(serial_key_, first_serial(packed_.world, departure_, id));
    for (const auto& [key, value] : row.state.entries())
      row.state.set(key, rebasing_.apply(value, &world_.keys().info(key)));

    if (const auto kept = orphans_.find(id); kept != orphans_.end()) packed_.orphans.insert(*kept);
    for (const Keepsake& keepsake : world_.resource<Keepsakes>()) {
      if (keepsake.pack_for == nullptr) continue;
      for (const Bundle& entry : keepsake.pack_for(world_, id))
        packed_.keepsakes[keepsake.name].push_back(rebasing_.apply(entry, keepsake.fields()));
    }
  }

  // With every key of a component, as one that a schema lacks counts as newer than its rows.
  PackedCharacter finish() {
    for (const auto& [key, info] : world_.keys().all()) {
      if (stores_.contains(info.store))
        packed_.schema.keys.emplace(key, SavedKey{info.name, info.zero});
    }
    return std::move(packed_);
  }

 private:
  TypeId number_of(const Type& type) {
    const auto [found, is_new] =
        numbers_.try_emplace(type.id, static_cast<TypeId>(packed_.schema.types.size()));
    if (!is_new) return found->second;
    SavedType& saved = packed_.schema.types.emplace_back(type.name);
    for (const auto& [key, value] : type.initial.entries()) {
      const KeyInfo& info = world_.keys().info(key);
      if (world_.is_local(info.store)) continue;
      stores_.insert(info.store);
      saved.initial.emplace(info.name, value);
    }
    packed_.totals_left.push_back(booked_total(world_, type.id));
    return found->second;
  }

  const World& world_;
  const Orphans& orphans_;
  std::int64_t departure_;
  Rebasing rebasing_;
  PackedCharacter packed_;
  Key serial_key_ = key_of<Serial>();
  std::map<TypeId, TypeId> numbers_;
  std::set<const Store*> stores_{&world_.store_of<Serial>()};
};

using TypeMappings = std::vector<Migration::TypeMapping>;

Result<TypeMappings> match_content(const World& world, const Migration& migration,
                                   const PackedCharacter& packed) {
  if (packed.rate.per_second != world.rate().per_second) {
    return fail("it runs {} ticks a second, and not {}", world.rate().per_second,
                packed.rate.per_second);
  }
  TypeMappings mappings;
  for (const SavedType& type : packed.schema.types) {
    if (!mappings.emplace_back(migration.mapping_of(type)).type)
      return fail("its packs have no {}", printable(type.name));
  }
  for (const SavedEntity& row : packed.entities) PATINA_TRY(migration.check(row.state));
  if (world.entities().indexes() + packed.entities.size() > Entities::max_count ||
      character_count(world) >= PlayerRules::max_characters) {
    return fail("it is full");
  }
  return mappings;
}

// The source may not have known that it should have stayed behind.
bool is_local(const World& world, const KeyInfo* info) {
  return info != nullptr && world.is_local(info->store);
}

// What this world does not know stays as it came, for one that does.
NamedValues rebase_known(const World& world, const Rebasing& rebasing, const NamedValues& values) {
  NamedValues rebased;
  for (const auto& [name, value] : values) {
    const auto key = world.keys().find(name);
    const KeyInfo* info = key ? &world.keys().info(*key) : nullptr;
    if (!is_local(world, info)) rebased.emplace(name, rebasing.apply(value, info));
  }
  return rebased;
}

Result<> check_unpacked(const World& world, std::span<const EntityId> ids) {
  if (!world.has<Identity>(ids.front()))
    return fail("{} is not a character there", world.type_of(ids.front()).name);
  for (const EntityId item : ids.subspan(1)) {
    if (root_holder_of(world, item) != ids.front())
      return fail("you could not carry your {} there", label_of(world, item));
  }
  std::set<std::string_view> serials;
  for (const EntityId id : ids) {
    const auto* serial = world.find<Serial>(id);
    if (serial == nullptr) continue;
    if (find_serial(world, serial->text) != EntityId::none || !serials.insert(serial->text).second)
      return fail("it already has the very {} that you carry", label_of(world, id));
  }
  return {};
}

}  // namespace

std::vector<EntityId> with_contents(const World& world, EntityId root) {
  std::vector<EntityId> ids{root};
  for (std::size_t next = 0; next < ids.size(); ++next)
    std::ranges::copy(carried_by(world, ids[next]), std::back_inserter(ids));
  return ids;
}

PackedCharacter pack_character(const LoadedWorld& loaded, EntityId character,
                               std::int64_t departure) {
  CharacterPacker packer(loaded, departure);
  for (const EntityId id : with_contents(loaded.world, character)) packer.add(id);
  return packer.finish();
}

Result<std::vector<EntityId>> unpack_character(LoadedWorld& loaded, PackedCharacter packed,
                                               const Ground& place) {
  World& world = loaded.world;
  Migration migration(world, packed.schema);
  const auto mappings = match_content(world, migration, packed);
  PATINA_TRY(mappings);

  std::vector<EntityId> ids;
  std::map<EntityId, EntityId> new_ids;
  for (const SavedEntity& row : packed.entities)
    new_ids[row.id] = ids.emplace_back(world.create(*(*mappings)[raw(*row.type)].type));
  const Rebasing rebasing = Rebasing::into(world, new_ids);
  std::vector<Placing> placings;
  Orphans orphans;
  for (const SavedEntity& row : packed.entities) {
    Bundle state;
    for (const auto& [key, value] : row.state.entries()) {
      const KeyInfo* info = migration.info_of(key);
      if (!is_local(world, info)) state.set(key, rebasing.apply(value, info));
    }
    OrphanedValues& kept = packed.orphans[row.id];
    kept.values = rebase_known(world, rebasing, kept.values);
    kept.of_parts = rebase_known(world, rebasing, kept.of_parts);
    const EntityId id = new_ids.at(row.id);
    placings.push_back(
        {id, migration.migrate_entity(id, (*mappings)[raw(*row.type)], state, kept)});
    world.remove_strays(id);
    if (kept != OrphanedValues{}) orphans.emplace(id, std::move(kept));
  }
  placings.front().location = place;
  place_all(world, placings);
  if (const Result<> whole = check_unpacked(world, ids); !whole) {
    erase_entities(loaded, ids);
    return tl::unexpected(whole.error());
  }

  loaded.orphans_are_stale = loaded.orphans_are_stale || !orphans.empty();
  loaded.orphans.merge(orphans);
  for (const Keepsake& keepsake : world.resource<Keepsakes>()) {
    const auto entries = packed.keepsakes.find(keepsake.name);
    if (keepsake.fields == nullptr || entries == packed.keepsakes.end()) continue;
    for (Bundle& entry : entries->second) entry = rebasing.apply(entry, keepsake.fields());
    keepsake.unpack(world, entries->second);
  }
  for (const SavedEntity& row : packed.entities)
    world.raise(Unpacked{new_ids.at(row.id), &(*mappings)[raw(*row.type)].initial});
  world.settle();
  return ids;
}

void erase_entities(LoadedWorld& loaded, std::span<const EntityId> ids) {
  World& world = loaded.world;
  const bool was_open = std::exchange(loaded.ledger().open, false);
  for (const EntityId id : ids | std::views::reverse) {
    for (const auto& kind : world.resource<LooseGoods>().kinds) kind.clear(world, id);
    world.despawn(id);
    if (loaded.orphans.erase(id) > 0) loaded.orphans_are_stale = true;
  }
  loaded.ledger().open = was_open;
}

}  // namespace patina
