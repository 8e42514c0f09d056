#include "server/game/health/health.hpp"

#include <array>

#include "server/game/cues.hpp"
#include "server/game/health/attack_teams.hpp"
#include "server/game/health/harm_vetoes.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {
namespace {

constexpr Key hurt_cue{12};
constexpr Key death_cue{54};
// Less is what rounding leaves of nothing.
constexpr double least_health = 1e-9;
constexpr std::array damage_names{"blunt", "slash", "pierce", "blast"};

// Stats: the share of each type of damage that does not count.
constexpr std::array resistances{"resist_blunt", "resist_slash", "resist_pierce", "resist_blast"};
constexpr double least_max_health = 0.001;

void die(World& world, EntityId victim, EntityId killer) {
  world.write<Health>(victim).now = 0;
  auto& score = world.write<Score>(victim);
  ++score.deaths;
  score.killer = killer;
  if (world.alive(killer) && killer != victim && world.has<Walker>(victim)) {
    ++world.write<Score>(killer).kills;
  }
  show_cue(world, death_cue, world.type_of(victim).id, whereabouts(world, victim));
  spill(world, victim);
  world.raise(Died{victim, killer});
  if (world.part<Lasting>(victim) == nullptr) {
    world.later([victim](World& later) { later.despawn(victim); });
  }
}

// A higher maximum heals nothing.
void follow_maximum(World& world, EntityId id) {
  if (!world.has<Health>(id)) return;
  auto& health = world.write<Health>(id);
  health.max = std::clamp(stat(world, id, "max_health"), least_max_health, Health::amounts.max);
  health.now = std::min(health.now, health.max);
}

Result<> set_health(World& world, EntityId id, const Value& value) {
  if (is_dead(world, id)) return fail("it is dead");
  return number_in(value, {0, world.get<Health>(id).max}).map([&](double health) {
    world.write<Health>(id).now = health;
    if (health < least_health) die(world, id, EntityId::none);
  });
}

Result<> set_team(World& world, EntityId id, const Value& value) {
  const auto& name = std::get<std::string>(value);
  if (name.empty()) world.remove<Team>(id);
  if (name.empty()) return {};
  return check_id(name).map([&] { world.write<Team>(id).name = name; });
}

void read_health(World& world, Type& type, const Reader& reader) {
  const double max = reader["max"].number({least_max_health, Health::amounts.max});
  world.starts_with(type, Health{max, max});
  set_base(type, "max_health", max);
  set_base(type, "damage_taken", 1);
  for (std::size_t index = 0; index < damage_names.size(); ++index) {
    set_base(type, resistances[index], reader["resist"][damage_names[index]].number({0, 1}, 0));
  }
  if (!reader["team"]) return;
  const Team team{reader["team"].text()};
  if (const auto valid = check_id(team.name); !valid) reader["team"].reject(valid.error());
  world.starts_with(type, team);
}

}  // namespace

bool are_teammates(const Scope& scope, EntityId one, EntityId other) {
  const auto* ours = scope.find<Team>(one);
  const auto* theirs = scope.find<Team>(other);
  return one != other && ours != nullptr && theirs != nullptr && !ours->name.empty() &&
         ours->name == theirs->name;
}

bool is_dead(const Scope& scope, EntityId id) {
  const auto* health = scope.find<Health>(id);
  return health != nullptr && health->now == 0;
}

void harm(World& world, EntityId victim, const Harm& harm) {
  if (!world.has<Health>(victim) || is_dead(world, victim) || world.has<Away>(victim) ||
      are_teammates(world, harm.attacker, victim)) {
    return;
  }
  for (const auto spares : world.resource<HarmVetoes>().checks) {
    if (spares(world, victim, harm)) return;
  }
  knock_back(world, victim, harm.push);
  const double resisted = std::min(stat(world, victim, resistances[raw(harm.type)]), 1.0);
  Harm landing = harm;
  landing.amount = harm.amount * (1 - resisted) * stat(world, victim, "damage_taken");
  for (const auto& adjust : world.resource<HarmAdjusters>().all) {
    if (landing.amount > 0) adjust(world, victim, landing);
  }
  const double amount = landing.amount;
  if (amount <= 0) return;
  double& health = world.write<Health>(victim).now;
  health -= amount;
  if (health < least_health) return die(world, victim, harm.attacker);
  world.raise(Hurt{victim, harm.attacker, amount});
  show_cue(world, hurt_cue, world.type_of(victim).id, whereabouts(world, victim), victim);
}

void heal(World& world, EntityId id, double amount) {
  if (!world.has<Health>(id) || is_dead(world, id)) return;
  auto& health = world.write<Health>(id);
  health.now = std::min(health.now + amount, health.max);
}

const char* name_of(DamageType type) { return damage_names[raw(type)]; }

DamageType read_damage_type(const Reader& reader, DamageType fallback) {
  if (!reader) return fallback;
  return static_cast<DamageType>(reader.choice({damage_names.begin(), damage_names.end()}));
}

void add_health(Setup& setup) {
  World& world = setup.world;
  world.declare<Health>(starts_with_it);
  world.declare_local<Team>();
  world.declare<Score>();
  setup.catalog.assign(Role::health, key_of<Health>("health"));
  setup.catalog.assign(Role::max_health, key_of<Health>("max_health"));
  setup.catalog.counters.push_back({key_of<Score>("kills"), "Kills"});
  world.add_resource<HarmVetoes>();
  world.add_resource<HarmAdjusters>();
  add_attack_teams(setup);
  world.observe<Spawned, Health>(
      [](World& changed, auto& event) { follow_maximum(changed, event.id); });
  observe_stats(world, follow_maximum);
  for (const char* name : {"damage", "max_health", "damage_taken"}) declare_stat(setup, name);
  for (const char* name : resistances) declare_stat(setup, name);
  declare_cue(world, hurt_cue, "hurt");
  declare_cue(world, death_cue, "death");
  setup.each_part("health",
                  [&](Type& type, const Reader& part) { read_health(world, type, part); });

  add_property(world, "health", {number_property<&Health::now>(nullptr).get, set_health});
  add_property(world, "team",
               {[](const World& seen, EntityId id) -> std::optional<Value> {
                  if (!seen.has<Health>(id)) return std::nullopt;
                  return seen.has<Team>(id) ? seen.get<Team>(id).name : "";
                },
                set_team});
}

}  // namespace patina
