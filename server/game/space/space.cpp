#include "server/game/space/space.hpp"

#include "server/game/audits.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/clearance.hpp"

namespace patina {
namespace {

// So that an item put exactly 1 m away is in range, whatever rounding has done.
constexpr double range_slack_metres = 1e-9;

void reindex(Grid& grid, EntityId id, const Ground* before, const Ground* after) {
  if (before != nullptr && after != nullptr) {
    grid.move(id, spot_of(before->at), spot_of(after->at));
  } else if (before != nullptr) {
    grid.remove(id, spot_of(before->at));
  } else if (after != nullptr) {
    grid.add(id, spot_of(after->at));
  }
}

void reindex(Scope& scope, EntityId id, const Ground* before, const Ground* after) {
  if (before != nullptr && after != nullptr && spot_of(before->at) == spot_of(after->at)) return;
  if (scope.has<Away>(id)) return;
  reindex(scope.write_resource<Grid>(), id, before, after);
  if (const auto* body = scope.part<Body>(id)) {
    reindex(scope.write_resource<Bodies>().of(*body).grid, id, before, after);
  }
}

Ground landed(const World& world, Ground ground) {
  ground.floor = world.resource<TileMap>().landing_floor(ground.at, ground.floor);
  return ground;
}

void audit_space(const World& world, Faults& faults) {
  std::size_t grounded = 0;
  for (const EntityId id : world.entities().all()) {
    const Ground* ground = on_ground(world, id);
    if (!world.has<Place>(id)) faults.push_back(fmt::format("{} is nowhere", raw(id)));
    if (ground == nullptr) continue;
    if (!world.has<Away>(id)) ++grounded;
    if (const auto open = check_ground(world.resource<TileMap>(), *ground); !open) {
      faults.push_back(fmt::format("{}: {}", raw(id), open.error()));
    }
  }
  std::size_t indexed = 0;
  world.resource<Grid>().each_cell({}, MapSize::max_side, [&](Spot, const auto& entries) {
    indexed += entries.size();
    for (const auto& [id, spot] : entries) {
      const Ground* ground = on_ground(world, id);
      if (ground != nullptr && spot_of(ground->at) == spot) continue;
      faults.push_back(fmt::format("{} is not where the grid has it", raw(id)));
    }
  });
  if (indexed != grounded) {
    faults.push_back(fmt::format("{} are on the ground, and {} in the grid", grounded, indexed));
  }
}

// Reads from the whereabouts; setting it teleports.
template <class Get, class Set>
Property coordinate(Get get, Range range, Set set) {
  return {[get](const World& world, EntityId id) { return Value{get(whereabouts(world, id))}; },
          [range, set](World& world, EntityId id, const Value& value) {
            return number_in(value, range).and_then([&](double number) {
              Ground to = whereabouts(world, id);
              set(to, number);
              return teleport(world, id, to);
            });
          }};
}

void add_properties(World& world) {
  constexpr Range side{0, MapSize::max_side};
  add_property(world, "x",
               coordinate([](const Ground& ground) { return ground.at.x; }, side,
                          [](Ground& ground, double x) { ground.at.x = x; }));
  add_property(world, "y",
               coordinate([](const Ground& ground) { return ground.at.y; }, side,
                          [](Ground& ground, double y) { ground.at.y = y; }));
  add_property(world, "floor",
               coordinate([](const Ground& ground) { return std::int64_t{ground.floor}; },
                          {0, MapSize::max_floors},
                          [](Ground& ground, double to) { ground.floor = static_cast<int>(to); }));
  add_property(
      world, "facing",
      coordinate([](const Ground& ground) { return ground.facing.degrees(); }, {-360, 360},
                 [](Ground& ground, double to) { ground.facing = Angle::from_degrees(to); }));
  add_property(world, "location", {[](const World& seen, EntityId id) {
                 constexpr std::array words{"ground", "stored", "equipped"};
                 return Value{std::string(words[seen.get<Place>(id).location.index()])};
               }});
  add_property(world, "away",
               {[](const World& seen, EntityId id) { return Value{is_away(seen, id)}; }});
  add_property(world, "holder", {[](const World& seen, EntityId id) {
                 return Value{holder_of(seen.get<Place>(id).location)};
               }});
}

}  // namespace

Ground whereabouts(const Scope& scope, EntityId id) {
  const Location* location = &scope.get<Place>(id).location;
  while (const Held* place = held(*location)) location = &scope.get<Place>(place->holder).location;
  return std::get<Ground>(*location);
}

bool is_away(const Scope& scope, EntityId id) {
  while (const Held* place = held(scope.get<Place>(id).location)) id = place->holder;
  return scope.has<Away>(id);
}

void set_away(World& world, EntityId id, bool away) {
  if (world.has<Away>(id) == away) return;
  const Ground* ground = &std::get<Ground>(world.write<Place>(id).location);
  world.remove<Away>(id);
  reindex(world, id, away ? ground : nullptr, away ? nullptr : ground);
  if (!away) return keep_clear(world, id);
  world.write<Away>(id);
  world.raise(Departed{id});
}

Result<> check_ground(const TileMap& map, const Ground& ground) {
  const auto [width, height, floors] = map.size();
  const auto [x, y] = ground.at;
  if (ground.floor < 0 || ground.floor >= floors) {
    return fail("there is no floor {}: the map has 0 to {}", ground.floor, floors - 1);
  }
  if (const bool inside = x >= 0 && y >= 0 && x <= width && y <= height; !inside) {
    return fail("({}, {}) is outside the map, which ends at ({}, {})", x, y, width, height);
  }
  if (!map.open_at(ground.at, ground.floor)) {
    return fail("({}, {}) on floor {} is in a wall", x, y, ground.floor);
  }
  return {};
}

bool within_range(const Ground& from, const Ground& to, double metres) {
  const double range = metres + range_slack_metres;
  return from.floor == to.floor && distance_squared(from.at, to.at) <= range * range;
}

Result<EntityId> spawn_at(World& world, TypeId type, const Ground& ground,
                          const Bundle& differences) {
  PATINA_TRY(check_ground(world.resource<TileMap>(), ground));
  auto id = world.spawn(type);
  PATINA_TRY(id);
  if (!differences.empty()) {
    const Result<> restored = world.restore(*id, differences);
    world.remove<Place>(*id);
    if (!restored) world.despawn(*id);
    PATINA_TRY(restored);
  }
  relocate(world, *id, landed(world, ground));
  return id;
}

Result<> teleport(World& world, EntityId id, const Ground& to) {
  if (on_ground(world, id) == nullptr) return fail("{} is not on the ground", raw(id));
  PATINA_TRY(check_ground(world.resource<TileMap>(), to));
  relocate(world, id, landed(world, to));
  world.raise(Teleported{id});
  return {};
}

void relocate(Scope& scope, EntityId id, const Location& to) {
  if (std::holds_alternative<Ground>(to)) keep_clear(scope, id);
  relocate_to_clear_place(scope, id, to);
}

void relocate_to_clear_place(Scope& scope, EntityId id, const Location& to) {
  reindex(scope, id, on_ground(scope, id), std::get_if<Ground>(&to));
  scope.write<Place>(id) = {to};
}

void set_map(World& world, TileMap map) {
  world.write_resource<Grid>() = Grid(map.size(), &world.entities());
  world.write_resource<Bodies>().discs.grid = Grid(map.size(), &world.entities());
  world.write_resource<Bodies>().boxes.grid = Grid(map.size(), &world.entities());
  world.write_resource<TileMap>() = std::move(map);
}

void add_space(Setup& setup) {
  World& world = setup.world;
  world.declare<Place>();
  world.declare<Away>();
  world.add_resource<TileMap>();
  world.add_resource<Grid>();
  world.add_resource<Bodies>();
  world.before_despawn(
      [](World& changed, EntityId id) { reindex(changed, id, on_ground(changed, id), nullptr); });
  add_audit(world, audit_space);
  add_properties(world);
  add_bodies(setup);
  add_clearance(setup);
}

}  // namespace patina
