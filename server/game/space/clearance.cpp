#include "server/game/space/clearance.hpp"

#include <array>

#include "server/game/audits.hpp"
#include "server/game/space/bodies.hpp"

namespace patina {
namespace {

// A walker that slides along a solid touches it, give or take rounding.
constexpr double touch_metres = 1e-6;
// Even an item is moved to where a character could stand, so that it can be reached.
constexpr double least_room_metres = 0.35;
constexpr double farthest_metres = 32;
constexpr double finest_step_metres = 0.05;
constexpr std::size_t direction_count = 32;

// 0 for what has no body.
double radius_of(const World& world, EntityId id) {
  const auto* body = world.part<Body>(id);
  return body != nullptr ? body->half.x : 0;
}

bool overlaps(const Outline& solid, const Ground& place, double radius) {
  return solid.floor == place.floor &&
         (solid.contains(place.at) ||
          distance(solid.nearest_to(place.at), place.at) < radius - touch_metres);
}

bool overlaps_any_solid(const World& world, const Ground& place, double radius) {
  bool found = false;
  world.resource<Bodies>().boxes.each_near(place.at, radius, [&](EntityId id) {
    found = found || (is_solid(world, id) && overlaps(outline_of(world, id), place, radius));
  });
  return found;
}

// Solids are where a map or an operator has put them, and may overlap each other.
bool must_give_way(const World& world, EntityId id) {
  const Ground* place = on_ground(world, id);
  return place != nullptr && overlaps_any_solid(world, *place, radius_of(world, id)) &&
         !world.has<Barrier>(id) && !world.has<Away>(id);
}

// By rising id.
std::vector<EntityId> find_inside(const World& world, EntityId solid) {
  std::vector<EntityId> inside;
  if (!is_solid(world, solid) || on_ground(world, solid) == nullptr) return inside;
  const Outline outline = outline_of(world, solid);
  const double metres =
      std::max(outline.half.x, outline.half.y) + world.resource<Bodies>().discs.widest_half;
  world.resource<Grid>().each_near(outline.centre, metres, [&](EntityId id) {
    if (overlaps(outline, *on_ground(world, id), radius_of(world, id)) && !world.has<Barrier>(id))
      inside.push_back(id);
  });
  std::ranges::sort(inside);
  return inside;
}

bool has_room(const World& world, const Ground& place, double radius) {
  const auto& map = world.resource<TileMap>();
  if (!map.open_at(place.at, place.floor) || overlaps_any_solid(world, place, radius) ||
      map.landing_floor(place.at, place.floor) != place.floor) {
    return false;
  }
  for (int y = tile_of(place.at.y - radius); y <= tile_of(place.at.y + radius); ++y) {
    for (int x = tile_of(place.at.x - radius); x <= tile_of(place.at.x + radius); ++x) {
      const Outline tile{.centre = {x + 0.5, y + 0.5}, .half = {0.5, 0.5}, .floor = place.floor};
      if (map.solid(x, y, place.floor) && overlaps(tile, place, radius)) return false;
    }
  }
  return true;
}

bool is_behind_wall_or_door(const World& world, const Ground& from, Vec2 to) {
  if (!world.resource<TileMap>().clear_between(from.at, to, from.floor, Height::feet)) return true;
  bool found = false;
  world.resource<Bodies>().boxes.each_near(from.at, distance(from.at, to), [&](EntityId id) {
    if (found || !world.part<Body>(id)->wall || !is_solid(world, id)) return;
    const Outline door = outline_of(world, id);
    found = door.floor == from.floor && !door.contains(from.at) && door.sweep(from.at, to);
  });
  return found;
}

// Searches in widening rings. It passes a wall or a closed door only if there is no other way.
std::optional<Ground> find_room(const World& world, EntityId id) {
  static const auto directions = [] {
    std::array<Vec2, direction_count> all{};
    for (std::size_t index = 0; index < all.size(); ++index)
      all[index] = Angle::from_degrees(360.0 * static_cast<double>(index) / all.size()).direction();
    return all;
  }();
  const Ground from = *on_ground(world, id);
  const double radius = std::max(radius_of(world, id), least_room_metres);
  std::optional<Ground> behind_wall;
  double metres = 0;
  while (metres < farthest_metres) {
    metres += std::max(finest_step_metres, metres / 16);
    for (const Vec2 direction : directions) {
      Ground place{from.at + direction * metres, from.floor, from.facing};
      // Wide rings could miss the middle of a corridor.
      if (metres > 2) place.at = {tile_of(place.at.x) + 0.5, tile_of(place.at.y) + 0.5};
      if (!has_room(world, place, radius)) continue;
      if (!is_behind_wall_or_door(world, from, place.at)) return place;
      if (!behind_wall) behind_wall = place;
    }
  }
  return behind_wall;
}

void move_out(World& world, EntityId id) {
  if (const auto place = find_room(world, id)) std::ignore = teleport(world, id, *place);
}

void resolve_overlaps(World& world, EntityId id) {
  if (must_give_way(world, id)) move_out(world, id);
  for (const EntityId inside : find_inside(world, id)) move_out(world, inside);
}

void audit_clearance(const World& world, Faults& faults) {
  for (const EntityId solid : world.all_with<Barrier>()) {
    for (const EntityId id : find_inside(world, solid)) {
      if (find_room(world, id))
        faults.push_back(fmt::format("{} is inside the solid {}", raw(id), raw(solid)));
    }
  }
}

}  // namespace

bool needs_clearing(const World& world, EntityId id) {
  return is_solid(world, id) || must_give_way(world, id);
}

// The move waits for a second turn in the queue. By then a chest that is spilling its items as it
// breaks is gone, and a world that is being loaded has raised `Spawned` for all.
void keep_clear(Scope& scope, EntityId id) {
  scope.later([id](World& world) {
    if (needs_clearing(world, id))
      world.later([id](World& settled) { resolve_overlaps(settled, id); });
  });
}

std::size_t count_inside_solids(const World& world) {
  std::size_t count = 0;
  for (const EntityId solid : world.all_with<Barrier>()) count += find_inside(world, solid).size();
  return count;
}

void add_clearance(Setup& setup) { add_audit(setup.world, audit_clearance); }

}  // namespace patina
