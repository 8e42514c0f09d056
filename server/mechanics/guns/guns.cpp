#include "server/mechanics/guns/guns.hpp"

#include "server/game/audits.hpp"
#include "server/game/control/control.hpp"
#include "server/game/gear/gear.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/health/targets.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/use.hpp"
#include "server/mechanics/pouch/pouch.hpp"

namespace patina {
namespace {

bool is_wielded(const World& world, EntityId gun) {
  return wielder_of(world, gun) != EntityId::none;
}

bool can_fire(const World& world, EntityId gun) {
  return world.get<Rounds>(gun).loaded > 0 && !world.has<Reload>(gun) && !world.has<Burst>(gun);
}

// A wall behind someone at point-blank range turns the hands, but must not shield them.
bool is_anyone_ahead(const World& world, EntityId shooter, const Ground& body) {
  constexpr double metres = 4;
  std::vector<Outline> targets;
  find_targets(world, body, metres, lag_of(world, shooter), targets);
  return std::ranges::any_of(targets, [&](const Outline& target) {
    return target.round && target.id != shooter &&
           target.sweep(body.at, body.at + body.facing.direction() * metres);
  });
}

// Each projectile is first swept from the body to the muzzle, so nothing in between is passed.
void shoot(World& world, EntityId gun) {
  const Gun& part = *world.part<Gun>(gun);
  const EntityId shooter = wielder_of(world, gun);
  const Ground body = whereabouts(world, gun);
  HandPose hands = pose_of_hands(world, gun);
  if (hands.turn_degrees > 0 && is_anyone_ahead(world, shooter, body)) {
    hands = {.tip = body.at, .direction = body.facing.direction()};
  }
  const ProjectileType& round = projectile_type(world, part.projectile);
  const double damage = stat_from(world, gun, "damage", round.damage);
  const double range = std::clamp(stat(world, gun, "range"), 0.01, ProjectileType::max_range);
  const double speed =
      std::clamp(stat(world, gun, "projectile_speed"), 1.0, ProjectileType::max_speed);
  const double spread = stat(world, gun, "spread");
  const double widening = part.spread > 0 ? spread / part.spread : 1;
  // With no fan to widen, a shot goes anywhere within the spread.
  const double inaccuracy =
      std::min(stat(world, gun, "inaccuracy") + (part.spread > 0 ? 0 : spread / 2), 180.0);
  const double error = inaccuracy > 0 ? world.random().between(-inaccuracy, inaccuracy) : 0;

  for (const float degrees : part.pattern) {
    const Vec2 turn = Angle::from_degrees(std::fmod(degrees * widening + error, 360)).direction();
    Projectile projectile{part.projectile,
                          body.at,
                          body.floor,
                          rotated(hands.direction, turn) * speed,
                          range,
                          shooter,
                          lag_of(world, shooter),
                          team_of(world, shooter),
                          damage - round.damage};
    if (!sweep(world, projectile, hands.tip - body.at)) launch(world, projectile);
  }
}

void fire(World& world, EntityId gun, int shots_to_follow) {
  const int loaded = --world.write<Rounds>(gun).loaded;
  shoot(world, gun);
  if (shots_to_follow > 0 && loaded > 0) {
    world.write<Burst>(gun) = {shots_to_follow,
                               world.now() + world.part<BurstFire>(gun)->interval_ticks};
  } else {
    world.remove<Burst>(gun);
  }
}

void continue_bursts(World& world) {
  for (const EntityId gun : world.all_with<Burst>()) {
    const Burst burst = world.get<Burst>(gun);
    if (world.get<Rounds>(gun).loaded == 0 || !is_wielded(world, gun)) {
      world.remove<Burst>(gun);
    } else if (burst.next <= world.now()) {
      // Every shot starts the cooldown, so a burst that is cut short still has one.
      mark_use(world, gun);
      fire(world, gun, burst.shots_left - 1);
    }
  }
}

void put_away(World& world, EntityId gun) {
  world.remove<Burst>(gun);
  world.remove<Reload>(gun);
}

void follow_item(World& world, const ItemEvent& event) {
  const EntityId gun = event.item;
  if (world.part<Gun>(gun) == nullptr) return;
  if (event.kind == ItemEvent::Kind::unequipped) put_away(world, gun);
  if (event.kind == ItemEvent::Kind::used && is_wielded(world, gun) && can_fire(world, gun)) {
    const auto* burst = world.part<BurstFire>(gun);
    fire(world, gun, burst != nullptr ? burst->shots - 1 : 0);
  }
}

// Rounds that no longer fit the magazine become spare ones.
void fit_magazine(World& world, EntityId gun) {
  const auto* rounds = world.find<Rounds>(gun);
  if (rounds == nullptr) return;
  const int over = rounds->loaded - magazine_of(world, gun);
  if (over > 0) world.write<Rounds>(gun) = {rounds->loaded - over, rounds->spare + over};
}

void fit_to_type(World& world, const Spawned& spawned) {
  const EntityId gun = spawned.id;
  const auto* part = world.part<Gun>(gun);
  if (part == nullptr || !is_wielded(world, gun)) put_away(world, gun);
  if (part == nullptr) return;
  if (world.part<BurstFire>(gun) == nullptr) world.remove<Burst>(gun);
  fit_magazine(world, gun);
}

void audit_guns(const World& world, Faults& faults) {
  for (const EntityId gun : world.all_with<Rounds>()) {
    const auto [loaded, spare] = world.get<Rounds>(gun);
    if (loaded < 0 || loaded > magazine_of(world, gun) || spare < 0) {
      faults.push_back(
          fmt::format("{} has {} rounds loaded and {} spare", raw(gun), loaded, spare));
    }
    if ((world.has<Burst>(gun) || world.has<Reload>(gun)) && !is_wielded(world, gun)) {
      faults.push_back(fmt::format("{} is firing or reloading in nobody's hands", raw(gun)));
    }
  }
}

// Degrees to the left of the aim: as listed, or an even fan.
std::vector<float> read_pattern(const Reader& reader) {
  std::vector<float> pattern;
  for (const Reader& degrees : reader["pattern"].list(Gun::max_projectiles)) {
    pattern.push_back(static_cast<float>(degrees.number({-180, 180})));
  }
  const int count = reader["projectiles"].whole(1, Gun::max_projectiles,
                                                std::max<int>(static_cast<int>(pattern.size()), 1));
  const double spread = reader["spread"].number({0, 360}, 0);
  if (count == 1 && spread > 0)
    reader["spread"].skip("is left out: it needs several projectiles, and one takes 'inaccuracy'");
  if (!pattern.empty() && std::ssize(pattern) != count) {
    reader["pattern"].reject(
        fmt::format("must have an angle for each of the {} projectiles", count));
  }
  for (auto next = static_cast<int>(pattern.size()); next < count; ++next) {
    pattern.push_back(count > 1 ? static_cast<float>(spread * next / (count - 1) - spread / 2) : 0);
  }
  return pattern;
}

void read_gun(Setup& setup, Type& type, const Reader& reader) {
  if (setup.section_of(type) == "character")
    return reader.reject("belongs on an item or an object");
  const Directory& projectiles = setup.content.directory("projectile");
  if (!reader["projectile"] && setup.content.all("projectile").empty())
    return reader.reject("needs a [projectile] to fire, and the packs define none");
  // Without one, it fires the first that is defined.
  const auto projectile =
      reader["projectile"] ? reader["projectile"].reference(projectiles) : std::size_t{0};
  if (setup.content.all("projectile").empty()) return;
  Gun& gun = type.parts.emplace<Gun>(pouch_key(setup, projectile.value_or(0)),
                                     static_cast<ProjectileTypeId>(projectile.value_or(0)),
                                     reader["speed"].number({1, ProjectileType::max_speed}, 100));
  gun.pattern = read_pattern(reader);
  gun.spread = double{std::ranges::max(gun.pattern)} - std::ranges::min(gun.pattern);
  const int magazine = reader["magazine"].whole(1, Gun::max_rounds);
  setup.world.starts_with(type, Rounds{magazine, reader["spare"].whole(0, Gun::max_rounds, 0)});
  forbid_stacking(setup, type, "a gun");

  const ProjectileType& round = projectile_type(setup.world, gun.projectile);
  set_base(type, "damage", round.damage);
  set_base(type, "range", round.range);
  set_base(type, "projectile_speed", gun.speed);
  set_base(type, "magazine", magazine);
  set_base(type, "spread", gun.spread);
  set_base(type, "inaccuracy", reader["inaccuracy"].number({0, 180}, 0));
  set_base(type, "reload", reader["reload"].number(duration_range, 1));

  make_usable(setup, type,
              {reader["cooldown"].number(interval_range),
               reader["automatic"].flag(false),
               can_fire,
               {{key_of<Rounds>(), 1, Gun::max_rounds}, {key_of<Reload>(), 0, 0}}})
      .spends = key_of<Rounds>();
  for (const Field& field : Rounds::fields()) setup.look(type).counters.push_back(field.key);
  Effect& shot = setup.effect(type, use_cue);
  shot.flash = true;
  shot.tracers = {gun.pattern, static_cast<float>(gun.speed), static_cast<float>(round.range),
                  round.tracer};
}

void read_burst(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Gun>() == nullptr) return reader.reject("needs a 'gun' part");
  const BurstFire& burst = type.parts.emplace<BurstFire>(
      reader["shots"].whole(1, Gun::max_rounds, 3),
      setup.world.rate().ticks(reader["interval"].number(interval_range, 0.1)));
  setup.look(type).use->repeats = hinted(burst.shots - 1);
  setup.look(type).use->repeat_ticks = hinted(burst.interval_ticks);
}

void add_properties(World& world) {
  add_property(world, "loaded",
               number_property<&Rounds::loaded>([](const World& seen, EntityId id) {
                 return Range{0, static_cast<double>(magazine_of(seen, id))};
               }));
  add_property(world, "spare", number_property<&Rounds::spare>([](const World&, EntityId) {
                 return Range{0, Gun::max_rounds};
               }));
  add_property(world, "ammo", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 const auto* rounds = seen.find<Rounds>(id);
                 if (rounds == nullptr) return std::nullopt;
                 return std::int64_t{rounds->loaded + rounds->spare};
               }});
}

}  // namespace

int magazine_of(const Scope& scope, EntityId gun) {
  return static_cast<int>(
      std::lround(std::clamp<double>(stat(scope, gun, "magazine"), 1, Gun::max_rounds)));
}

int rounds_for(const Scope& scope, EntityId gun, EntityId user) {
  const auto* rounds = scope.find<Rounds>(gun);
  if (rounds == nullptr) return 0;
  return rounds->loaded + rounds->spare + rounds_in_pouch(scope, user, scope.part<Gun>(gun)->pouch);
}

void add_guns(Setup& setup) {
  World& world = setup.world;
  add_reloading(setup);
  world.declare<Rounds>(starts_with_it);
  expose_to_scripts<Rounds>(setup.world, "Rounds");
  world.declare<Burst>();
  world.observe<ItemEvent>(follow_item);
  world.observe<Abandoned>([](World& changed, auto& event) { put_away(changed, event.object); });
  world.observe<Spawned>(fit_to_type);
  observe_stats(world, fit_magazine);
  declare_stat(setup, "magazine");
  declare_stat(setup, "range", "m");
  declare_stat(setup, "spread", "°");
  declare_stat(setup, "inaccuracy", "°");
  declare_stat(setup, "projectile_speed", "m/s");
  pass_to_held_items(setup,
                     {"damage", "inaccuracy", "projectile_speed", "range", "reload", "spread"});
  add_audit(world, audit_guns);
  add_properties(world);

  setup.each_part("gun", [&](Type& type, const Reader& part) { read_gun(setup, type, part); });
  if (std::ranges::any_of(world.types(),
                          [](const Type& type) { return type.part<Gun>() != nullptr; }))
    setup.catalog.button_hints.push_back({Button::reload, false, "reload"});
  setup.each_part("burst", [&](Type& type, const Reader& part) { read_burst(setup, type, part); });
  setup.update.add({.name = "guns.bursts",
                    .sets = {sets::inputs},
                    .after = {"use.press"},
                    .run_alone = continue_bursts});
}

}  // namespace patina
