#include "server/game/maps/map_edits.hpp"

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/maps/spawn_matching.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// No type has this name, so the spawn counts as new if it returns.
constexpr const char* forgotten_type = "-";

bool stands_at(const World& world, EntityId id, const Layout::Spawn& spawn) {
  const Ground* ground = on_ground(world, id);
  return ground != nullptr && ground->at == spawn.ground.at &&
         ground->floor ==
             world.resource<TileMap>().landing_floor(spawn.ground.at, spawn.ground.floor);
}

}  // namespace

Vec2 drawn_offset(const World& world, const SavedMap& record) {
  return offset_since(record, first_drawn_start(world), drawn_spawns(world).listed);
}

MapEdits::MapEdits(World& world, const World& earlier) : world_(world) {
  SavedMap& record = world.write_resource<SpawnRecord>().map;
  SavedMap edited = record;
  const auto [listed, numbers] = drawn_spawns(world);
  const Ground start = first_drawn_start(world);
  offset_ = offset_since(record, start, listed);
  const std::vector<SpawnMatch> matches = match_spawns(edited, start, listed);
  std::map<std::size_t, std::size_t> number_of_entry;
  for (std::size_t at = 0; at < matches.size(); ++at)
    number_of_entry[matches[at].entry] = numbers[at];

  for (const auto& [entry, number] : earlier.resource<SpawnRecord>().listed) {
    const EntityId id = record.spawns[entry].entity;
    if (!earlier.alive(id)) continue;
    const Layout::Spawn& before = earlier.resource<OpenMap>().spawns[number];
    const bool stands = stands_at(earlier, id, before);
    if (number_of_entry.contains(entry)) {
      follow(id, before, world.resource<OpenMap>().spawns[number_of_entry.at(entry)], stands);
    } else if (stands && earlier.part<Item>(id) == nullptr && carried_by(earlier, id).empty()) {
      removed_.push_back(id);
      record.spawns[entry].type = forgotten_type;
    } else if (stands) {
      warn(id, before, "stays without its spawn, as it is an item or holds some");
    }
  }
  std::ranges::sort(removed_);
}

void MapEdits::warn(EntityId id, const Layout::Spawn& spawn, std::string_view what) {
  constexpr std::size_t max_warnings = 20;
  if (warnings_.size() < max_warnings)
    warnings_.push_back(fmt::format("{}: the entity {} {}", spawn.fields_at, raw(id), what));
}

void MapEdits::follow(EntityId id, const Layout::Spawn& before, const Layout::Spawn& after,
                      bool stands) {
  if (stands && after.ground != before.ground) places_.emplace(id, after.ground);
  if (!stands && after.ground.at != before.ground.at + offset_)
    warn(id, after, "stays where it is, as it had left its spawn");
  for (const auto& [name, value] : before.fields) {
    if (!after.fields.contains(name))
      warn(id, after, fmt::format("keeps the value of its field '{}'", printable(name)));
  }
  if (after.fields == before.fields) return;
  std::erase_if(new_fields_.emplace(id, after).first->second.fields, [&](const auto& field) {
    return before.fields.contains(field.first) && before.fields.at(field.first) == field.second;
  });
}

Ground MapEdits::place_of(EntityId id, Ground before) {
  Ground after = before;
  if (!world_.resource<OpenMap>().levels.generate(before.floor)) after.at = after.at + offset_;
  if (places_.contains(id)) after = places_.at(id);
  if (after != before) moved_.push_back(id);
  return after;
}

Result<std::vector<std::string>> MapEdits::finish() {
  for (const EntityId id : removed_) {
    if (world_.alive(id)) world_.despawn(id);
  }
  // So that NPCs make their homes there, and objects bring their slots.
  for (const EntityId id : moved_) {
    if (world_.alive(id) && on_ground(world_, id) != nullptr) world_.raise(Teleported{id});
  }
  for (const auto& [id, spawn] : new_fields_) {
    const Result<> set = set_spawn_fields(world_, id, spawn);
    // Some fields are only for what is on the ground, which is no fault of the map.
    if (set || on_ground(world_, id) != nullptr) {
      PATINA_TRY(set);
    } else {
      warn(id, spawn, "is being carried, and does not take all of its fields");
    }
  }
  world_.settle();
  return warnings_;
}

}  // namespace patina
