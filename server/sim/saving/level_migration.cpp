#include "server/sim/saving/level_migration.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// A value that is zero is left out.
template <class Number>
Number number_named(const NamedValues& values, const std::string& name) {
  const auto found = values.find(name);
  const Number* number = found != values.end() ? std::get_if<Number>(&found->second) : nullptr;
  return number != nullptr ? *number : 0;
}

}  // namespace

LevelMigration::LevelMigration(World& world, const LevelPlacement& saved)
    : world_(world), shift_{saved, level_placement(world)} {
  world.write_resource<LevelShift>() = shift_;
}

void LevelMigration::shift(std::vector<Placing>& placings, Orphans& orphans) {
  if (!shift_.moves_anything()) return;
  for (Placing& placing : placings) {
    if (auto* ground = std::get_if<Ground>(&placing.location)) shift(placing.id, *ground);
  }
  for (auto& [id, entry] : orphans) {
    if (!entry.type) continue;
    shift(entry.values, "place_");
    shift(entry.values, "home_");
    entry.values.erase("way");
  }
}

void LevelMigration::shift_drawn(std::vector<Placing>& placings, Vec2 offset) {
  if (offset == Vec2{}) return;
  for (Placing& placing : placings) {
    auto* ground = std::get_if<Ground>(&placing.location);
    if (ground == nullptr || shift_.was_level(ground->floor)) continue;
    ground->at = ground->at + offset;
    ++shifted_;
    resettled_.push_back(placing.id);
  }
}

void LevelMigration::shift(EntityId id, Ground& ground) {
  const Ground before = ground;
  if (!shift_.apply(ground.at.x, ground.floor)) {
    ground = pick_start(world_);
    if (world_.part<Item>(id) == nullptr &&
        world_.type_of(id).id != world_.resource<PlayerRules>().type) {
      return doomed_.push_back(id);
    }
  } else if (ground == before) {
    return;
  } else if (shift_.was_level(before.floor)) {
    ++shifted_;
    return;
  }
  // One that is in a wall now is counted when it is placed.
  if (check_ground(world_.resource<TileMap>(), ground)) ++displaced_;
  resettled_.push_back(id);
}

// An entity that waits for its pack has its fields by name.
void LevelMigration::shift(NamedValues& values, const std::string& prefix) {
  if (!values.contains(prefix + "x") && !values.contains(prefix + "y")) return;
  Ground ground{
      {number_named<double>(values, prefix + "x"), number_named<double>(values, prefix + "y")},
      static_cast<int>(std::clamp<std::int64_t>(
          number_named<std::int64_t>(values, prefix + "floor"), 0, MapSize::max_floors))};
  if (!shift_.apply(ground.at.x, ground.floor)) ground = pick_start(world_);
  values[prefix + "x"] = ground.at.x;
  values[prefix + "y"] = ground.at.y;
  values[prefix + "floor"] = std::int64_t{ground.floor};
}

std::size_t LevelMigration::finish() {
  for (const EntityId id : doomed_) world_.despawn(id);
  // So that NPCs make their homes there, and objects bring their slots.
  for (const EntityId id : resettled_) {
    if (world_.alive(id)) world_.raise(Teleported{id});
  }
  world_.settle();
  return doomed_.size();
}

}  // namespace patina
