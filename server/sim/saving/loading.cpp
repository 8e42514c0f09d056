#include "server/sim/saving/loading.hpp"

#include <deque>

#include "common/text.hpp"
#include "server/game/audits.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/maps/map_edits.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/clearance.hpp"
#include "server/sim/saving/capture.hpp"
#include "server/sim/saving/level_migration.hpp"
#include "server/sim/saving/map_inference.hpp"
#include "server/sim/saving/migration.hpp"
#include "server/sim/saving/rebuilding.hpp"

namespace patina {
namespace {

using TypeMapping = Migration::TypeMapping;

class Loader {
 public:
  Loader(World& world, const SavedWorld& saved, const SaveSchema& schema, const Orphans& orphans)
      : world_(world), saved_(saved), orphans_before_(orphans), migration_(world, schema) {
    for (const SavedType& type : schema.types) mappings_.push_back(migration_.mapping_of(type));
    mappings_.push_back({.type = world.type_of(the_world).id});
    saved_types_ = mappings_.size();
  }

  Result<> add_entities() {
    const auto is_missing = [](const TypeMapping& mapping) { return !mapping.type; };
    const auto is_whole = [](const auto& entry) { return entry.second.type.has_value(); };
    if (std::ranges::any_of(mappings_, is_missing) ||
        std::ranges::any_of(orphans_before_, is_whole)) {
      PATINA_TRY(each_row(&Loader::survey));
    }
    return each_row(&Loader::add);
  }

  [[nodiscard]] std::size_t repairs() const { return migration_.repairs(); }

  Loaded finish(const Heading& heading, const SaveSchema& schema, bool has_same_packs) {
    std::ranges::for_each(placings_, std::bind_front(&Loader::follow_hands, this));
    const LevelPlacement levels =
        schema.map ? schema.map->levels : infer_levels(world_, placings_, has_same_packs);
    LevelMigration migration(world_, levels);
    if (schema.map) migration.shift_drawn(placings_, drawn_offset(world_, *schema.map));
    migration.shift(placings_, orphans_);
    std::size_t moved = migration.displaced() + place_all(world_, placings_);
    moved += count_inside_solids(world_);
    const EarlierContent before{
        [&](std::string_view name) { return migration_.was_known(name); },
        [&](EntityId id) -> const Bundle& { return mapping_by_index_[index_of(id)]->initial; }};
    const std::vector<EntityId> saved_ones = world_.entities().all();
    raise_spawned(world_, {&before}, heading.keepsakes);
    const std::size_t removed = migration.finish();
    world_.add_resource<LoadReport>(migration.shifted() + moved + removed > 0);

    Loaded loaded{.rows_are_stale = world_.resource<LoadReport>().has_moved_things ||
                                    orphans_ != orphans_before_ ||
                                    world_.entities().all() != saved_ones};
    world_.write_resource<SpawnRecord>().map =
        schema.map ? *schema.map
                   : infer_saved_map(world_, levels, schema, has_same_packs, loaded.warnings);
    if (removed > 0) {
      loaded.warnings.push_back(
          fmt::format("removed {} that belonged to levels which the map no longer has", removed));
    }
    if (moved > 0) {
      loaded.warnings.push_back(
          fmt::format("moved {} that no longer fit where they were saved", moved));
    }
    loaded.orphans = std::move(orphans_);
    return loaded;
  }

 private:
  struct Holding {
    EntityId holder{};
    bool missing = false;
  };

  using Visit = Result<> (Loader::*)(const SavedEntity&, const TypeMapping*, const OrphanedValues*);

  // The mapping is null for a vacant place.
  Result<> each_row(Visit visit) {
    if (saved_.entities.empty()) return fail("it has no rows");
    SavedEntity row;
    for (std::size_t place = 0; place < saved_.entities.size(); ++place) {
      const Result<> done = decode(saved_.entities[place], row).and_then([&]() -> Result<> {
        const bool is_the_world = row.type == static_cast<TypeId>(saved_types_ - 1);
        if (index_of(row.id) != place || is_the_world != (place == 0) ||
            is_the_world != (row.id == the_world) || (row.type && raw(*row.type) >= saved_types_)) {
          return fail("its id or its type is out of range");
        }
        PATINA_TRY(migration_.check(row.state));
        const auto found = orphans_before_.find(row.id);
        const OrphanedValues* orphans = found != orphans_before_.end() ? &found->second : nullptr;
        if (row.type) return (this->*visit)(row, &mappings_[raw(*row.type)], orphans);
        if (orphans == nullptr || !orphans->type) return (this->*visit)(row, nullptr, nullptr);
        return (this->*visit)(row, &mappings_.emplace_back(migration_.mapping_of(*orphans->type)),
                              orphans);
      });
      if (!done) return fail("row {}: {}", place, done.error());
    }
    return {};
  }

  Result<> survey(const SavedEntity& row, const TypeMapping* mapping,
                  const OrphanedValues* orphans) {
    if (mapping == nullptr) return {};
    Holding holding{row.state.get<EntityId>(holder_key_), !mapping->type};
    if (!row.type) {
      const auto found = orphans->values.find(world_.keys().info(holder_key_).name);
      if (found != orphans->values.end() && std::holds_alternative<EntityId>(found->second))
        holding.holder = std::get<EntityId>(found->second);
    }
    if (row.id != the_world && (holding.missing || holding.holder != EntityId::none))
      holdings_.emplace(row.id, holding);
    return {};
  }

  // What is inside a missing container waits with it.
  [[nodiscard]] bool must_wait(EntityId id) const {
    for (int depth = 0; depth <= Capacity::max_depth; ++depth) {
      const auto found = holdings_.find(id);
      if (found == holdings_.end()) return false;
      if (found->second.missing) return true;
      id = found->second.holder;
    }
    return false;
  }

  Result<> add(const SavedEntity& row, const TypeMapping* mapping, const OrphanedValues* earlier) {
    const EntityId id = row.id;
    const bool waits = mapping != nullptr && must_wait(id);
    const auto type = mapping != nullptr && !waits ? mapping->type : std::nullopt;
    if (id != the_world && !world_.append(id, type, waits)) return fail("its id is out of range");
    mapping_by_index_.push_back(mapping);
    if (mapping == nullptr) return {};

    OrphanedValues orphans = earlier != nullptr ? *earlier : OrphanedValues{};
    if (waits) {
      orphans.type = *mapping->saved;
      migration_.add_named(row.state, orphans.values);
    } else {
      Location location = migration_.migrate_entity(id, *mapping, row.state, orphans);
      if (auto* ground = std::get_if<Ground>(&location))
        ground->facing.hundredths %= Angle::full_turn;
      if (id != the_world) placings_.push_back({id, location, !row.type});
    }
    if (orphans != OrphanedValues{}) orphans_.emplace(id, std::move(orphans));
    return {};
  }

  // While an item waited, its holder may have chosen another slot.
  void follow_hands(Placing& placing) const {
    const Held* place = placing.yields ? held(placing.location) : nullptr;
    const auto* hands = place != nullptr ? world_.find<Hands>(place->holder) : nullptr;
    if (hands == nullptr) return;
    placing.location =
        hands->selected == place->slot ? Location{Equipped{*place}} : Location{Stored{*place}};
  }

  World& world_;
  const SavedWorld& saved_;
  const Orphans& orphans_before_;
  Migration migration_;
  Key holder_key_ = key_of<Place>();
  // The schema's, the world's own, and then those of kept entities.
  std::deque<TypeMapping> mappings_;
  std::size_t saved_types_ = 0;
  std::vector<const TypeMapping*> mapping_by_index_;
  std::map<EntityId, Holding> holdings_;
  std::vector<Placing> placings_;
  Orphans orphans_;
};

}  // namespace

Result<Loaded> load_world(World& world, Content& content, const SavedWorld& saved,
                          std::uint64_t content_digest) {
  const auto damaged = [](const std::string& why) { return "the save is damaged: " + why; };
  const auto heading = decode_heading(saved.heading).map_error(damaged);
  const auto schema = decode_schema(saved.schema).map_error(damaged);
  const auto orphans = decode_orphans(saved.orphans).map_error(damaged);
  PATINA_TRY(heading);
  PATINA_TRY(schema);
  PATINA_TRY(orphans);
  if (!content.directory("map").has(heading->map)) {
    return fail("the save is of the map {}, which the packs do not have: give its pack with --pack",
                printable(heading->map));
  }

  world.resume(heading->next_tick, heading->random_state);
  world.write_resource<Membership>() = heading->membership;
  Loader loader(world, saved, *schema, *orphans);
  PATINA_TRY(loader.add_entities().map_error(damaged));
  const std::size_t repaired = loader.repairs();
  world.remove_strays();
  PATINA_TRY(open_map(world, content, heading->map));
  Loaded loaded = loader.finish(*heading, *schema, schema->content == content_digest);
  if (const Faults faults = audit(world); !faults.empty())
    return tl::unexpected(damaged(faults.front()));
  if (repaired > 0)
    loaded.warnings.push_back(fmt::format("repaired {} values that were out of range", repaired));
  if (repaired > 0 || *schema != schema_of(world, content_digest)) loaded.rows_are_stale = true;
  world.forget_changes();
  return loaded;
}

}  // namespace patina
