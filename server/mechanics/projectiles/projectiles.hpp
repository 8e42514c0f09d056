// Things in flight. Each tick's path is swept, so none passes a wall or a body at any speed.
#pragma once

#include <vector>

#include "server/game/health/attack_teams.hpp"
#include "server/game/health/health.hpp"
#include "server/game/space/space.hpp"

namespace patina {

enum class ProjectileTypeId : std::uint32_t {};

struct ProjectileType {
  static constexpr double max_speed = 2000;
  static constexpr double max_range = 1000;

  double damage = 0;
  DamageType damage_type{};
  double knockback = 0;
  double range = 0;
  double radius = 0;  // Against bodies. Against walls it is a point.
  double drag = 0;    // Its speed falls by a factor of e in 1 / drag seconds.
  double bounce = 0;  // The share of its speed that it keeps. At 0 it stops where it hits.
  Color tracer{};
};

struct Projectile {
  ProjectileTypeId type{};
  Vec2 at{};
  int floor = 0;
  Vec2 velocity{};
  double range_left = 0;
  EntityId shooter{};       // Is never hit by it, and gets the credit.
  double lag_ticks = 0;     // It meets walkers where they were this long ago.
  TeamId team{};            // The shooter's, when it set off.
  double extra_damage = 0;  // Over its type's.
  Height height = Height::eyes;
};

const ProjectileType& projectile_type(const Scope& scope, ProjectileTypeId type);

// Its number may change with the content, and its name does not.
const std::string& name_of(const Scope& scope, ProjectileTypeId type);
std::optional<ProjectileTypeId> projectile_named(const Scope& scope, std::string_view name);

// Moves it along a line, to the end or to the first thing in its way, which it harms. Gives what it
// met there, if anything.
std::optional<Contact> sweep(World& world, Projectile& projectile, Vec2 move);
// One tick of its flight. Gives whether it flies on.
bool fly(World& world, Projectile& projectile);
// For one that nothing else follows. It flies from the projectiles set of this tick on.
void launch(World& world, const Projectile& projectile);

void add_projectiles(Setup& setup);

}  // namespace patina
