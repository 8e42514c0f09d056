#include "server/mechanics/projectiles/projectiles.hpp"

#include "server/game/health/targets.hpp"
#include "server/game/maps/level_shift.hpp"

namespace patina {
namespace {

// Slower than this, it has come to rest.
constexpr double least_speed = 0.5;
// It stops this far before what it hits, so that rounding cannot put it inside.
constexpr double gap_metres = 0.02;
constexpr int max_bounces_per_tick = 4;
// Each bounce uses this much of the range, so one that is wedged comes to an end.
constexpr double bounce_metres = 0.5;
// A longer path is searched for bodies piece by piece.
constexpr double longest_piece_metres = 12;

struct ProjectileTypes {
  std::vector<ProjectileType> list;
  std::vector<std::string> names;
};

struct InFlight {
  std::vector<Projectile> list;
  std::vector<Outline> targets;  // Kept for its memory.
};

// The share of the line after which it is over an open edge. Samples are less than a tile apart.
std::optional<double> edge_along(const TileMap& map, Vec2 from, Vec2 move, int floor) {
  if (floor == 0) return std::nullopt;
  const int samples = 1 + static_cast<int>(length(move) * 4);
  for (int sample = 1; sample <= samples; ++sample) {
    const double share = static_cast<double>(sample) / samples;
    if (map.landing_floor(from + move * share, floor) != floor) return share;
  }
  return std::nullopt;
}

// A wide projectile can touch a body that is behind a wall or a door.
bool is_exposed(const TileMap& map, const std::vector<Outline>& targets, const Outline& target,
                Vec2 point) {
  const Vec2 touched = target.nearest_to(point);
  const auto shields = [&](const Outline& other) {
    return !other.round && other.id != target.id && !other.contains(point) &&
           other.sweep(point, touched);
  };
  return map.clear_between(point, touched, target.floor) && std::ranges::none_of(targets, shields);
}

std::optional<Contact> sweep_piece(World& world, Projectile& projectile, Vec2 move) {
  const ProjectileType& type = projectile_type(world, projectile.type);
  const auto& map = world.resource<TileMap>();
  const Vec2 from = projectile.at;
  const double metres = length(move);
  std::optional<Contact> first =
      map.first_wall(from, from + move, projectile.floor, projectile.height);
  EntityId victim = EntityId::none;

  std::vector<Outline>& targets = world.write_resource<InFlight>().targets;
  find_targets(world, {from + move * 0.5, projectile.floor},
               std::max(std::abs(move.x), std::abs(move.y)) / 2 + type.radius, projectile.lag_ticks,
               targets, {move * (1 / metres), type.radius});
  for (const Outline& target : targets) {
    const auto contact = target.sweep(from, from + move, type.radius);
    if (!contact || target.id == projectile.shooter || (first && first->share <= contact->share))
      continue;
    if (!is_exposed(map, targets, target, from + move * contact->share)) continue;
    first = contact;
    victim = target.id;
  }

  const double flown = first ? std::max(first->share * metres - gap_metres, 0.0) : metres;
  projectile.at = from + move * (flown / metres);
  projectile.range_left -= flown;
  projectile.floor = map.landing_floor(projectile.at, projectile.floor);
  if (!is_spared(world, victim, projectile.shooter, projectile.team)) {
    harm(world, victim,
         {type.damage + projectile.extra_damage, type.damage_type, projectile.shooter,
          move * (type.knockback / metres)});
  }
  return first;
}

void fly_all(World& world) {
  std::vector<Projectile>& list = world.write_resource<InFlight>().list;
  auto kept = list.begin();
  for (Projectile& projectile : list) {
    if (fly(world, projectile)) *kept++ = projectile;
  }
  list.erase(kept, list.end());
}

struct KeptProjectile {
  std::string type{};
  double x = 0;
  double y = 0;
  int floor = 0;
  double velocity_x = 0;
  double velocity_y = 0;
  double range_left = 0;
  EntityId shooter{};
  double lag_ticks = 0;
  TeamId team{};
  double extra_damage = 0;

  static Fields fields() {
    return {field<&KeptProjectile::type>(1, "type"),
            field<&KeptProjectile::x>(2, "x"),
            field<&KeptProjectile::y>(3, "y"),
            field<&KeptProjectile::floor>(4, "floor"),
            field<&KeptProjectile::velocity_x>(5, "velocity_x"),
            field<&KeptProjectile::velocity_y>(6, "velocity_y"),
            field<&KeptProjectile::range_left>(7, "range_left"),
            field<&KeptProjectile::shooter>(8, "shooter"),
            field<&KeptProjectile::lag_ticks>(9, "lag_ticks"),
            field<&KeptProjectile::team>(10, "team"),
            field<&KeptProjectile::extra_damage>(11, "extra_damage")};
  }
};

std::vector<Bundle> pack_all(const World& world) {
  const Fields fields = KeptProjectile::fields();
  std::vector<Bundle> bundles;
  for (const auto& [type, at, floor, velocity, range_left, shooter, lag_ticks, team, extra_damage,
                    height] : world.resource<InFlight>().list) {
    const KeptProjectile kept{name_of(world, type), at.x,       at.y,    floor,     velocity.x,
                              velocity.y,           range_left, shooter, lag_ticks, team,
                              extra_damage};
    pack_fields(fields, &kept, Audience::server, bundles.emplace_back());
  }
  return bundles;
}

// A save may hold any numbers.
bool is_possible(const KeptProjectile& kept) {
  return length({kept.velocity_x, kept.velocity_y}) <= 2 * ProjectileType::max_speed &&
         kept.range_left <= MapSize::max_side && kept.range_left >= -MapSize::max_side &&
         kept.lag_ticks >= 0 && kept.lag_ticks <= TickRate::max_per_second;
}

bool is_in_the_open(const TileMap& map, const Ground& place) {
  const auto [x, y] = place.at;
  return check_ground(map, place) ||
         (std::abs(x) + std::abs(y) <= 2 * MapSize::max_side &&
          map.tile(tile_of(x), tile_of(y), place.floor) == Tile::low_wall);
}

// One whose type or level is gone, or that is now in a wall, vanishes.
void launch_all(World& world, const std::vector<Bundle>& bundles) {
  const Fields fields = KeptProjectile::fields();
  for (const Bundle& bundle : bundles) {
    KeptProjectile kept;
    unpack_fields(fields, bundle, &kept);
    if (!world.resource<LevelShift>().apply(kept.x, kept.floor)) continue;
    const auto type = projectile_named(world, kept.type);
    if (!type || !is_possible(kept) ||
        !is_in_the_open(world.resource<TileMap>(), {{kept.x, kept.y}, kept.floor}))
      continue;
    launch(world, {*type,
                   {kept.x, kept.y},
                   kept.floor,
                   {kept.velocity_x, kept.velocity_y},
                   kept.range_left,
                   kept.shooter,
                   kept.lag_ticks,
                   kept.team,
                   kept.extra_damage});
  }
}

ProjectileType read_type(const Reader& reader) {
  return {reader["damage"].number(Health::amounts, 0),
          read_damage_type(reader["damage_type"], DamageType::pierce),
          reader["knockback"].number({0, 20}, 0),
          reader["range"].number({0.01, ProjectileType::max_range}, 50),
          reader["size"].number({0, 4}, 0) / 2,
          reader["drag"].number({0, 100}, 0),
          reader["bounce"].number({0, 1}, 0),
          reader["color"].color(Color{255, 226, 140})};
}

}  // namespace

const ProjectileType& projectile_type(const Scope& scope, ProjectileTypeId type) {
  return scope.resource<ProjectileTypes>().list[raw(type)];
}

std::optional<Contact> sweep(World& world, Projectile& projectile, Vec2 move) {
  const auto& map = world.resource<TileMap>();
  const double metres = length(move);
  for (double done = 0; metres - done > 1e-9;) {
    double piece = std::min(metres - done, longest_piece_metres);
    piece *= edge_along(map, projectile.at, move * (piece / metres), projectile.floor).value_or(1);
    if (auto contact = sweep_piece(world, projectile, move * (piece / metres))) {
      contact->share = (done + contact->share * piece) / metres;
      return contact;
    }
    done += piece;
  }
  return std::nullopt;
}

bool fly(World& world, Projectile& projectile) {
  const ProjectileType& type = projectile_type(world, projectile.type);
  Vec2& velocity = projectile.velocity;
  const double tick_seconds = world.rate().seconds(1);
  // What is left of its speed after the tick, and how long the same way would take without drag.
  const double slowing = std::exp(-type.drag * tick_seconds);
  double seconds = type.drag > 0 ? (1 - slowing) / type.drag : tick_seconds;
  for (int bounces = 0; bounces <= max_bounces_per_tick && velocity != Vec2{}; ++bounces) {
    seconds = std::min(seconds, projectile.range_left / length(velocity));
    const auto contact = sweep(world, projectile, velocity * seconds);
    if (!contact) break;
    velocity = (velocity - contact->normal * (2 * dot(velocity, contact->normal))) * type.bounce;
    seconds *= 1 - contact->share;
    projectile.range_left -= bounce_metres;
    if (projectile.range_left <= 0) break;
  }
  velocity = velocity * slowing;
  return projectile.range_left > gap_metres && length(velocity) >= least_speed;
}

void launch(World& world, const Projectile& projectile) {
  world.write_resource<InFlight>().list.push_back(projectile);
}

const std::string& name_of(const Scope& scope, ProjectileTypeId type) {
  return scope.resource<ProjectileTypes>().names[raw(type)];
}

std::optional<ProjectileTypeId> projectile_named(const Scope& scope, std::string_view name) {
  const std::vector<std::string>& names = scope.resource<ProjectileTypes>().names;
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<ProjectileTypeId>(found - names.begin());
}

void add_projectiles(Setup& setup) {
  setup.world.write_resource<Keepsakes>().push_back({"projectiles", pack_all, launch_all});
  setup.world.add_resource<InFlight>();
  auto& types = setup.world.add_resource<ProjectileTypes>();
  for (const Definition& definition : setup.content.all("projectile")) {
    types.names.push_back(definition.name);
    types.list.push_back(read_type(setup.content.read(definition)));
  }
  setup.update.add({.name = "projectiles.fly", .sets = {sets::projectiles}, .run_alone = fly_all});
}

}  // namespace patina
