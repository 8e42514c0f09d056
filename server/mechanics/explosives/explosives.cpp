#include "server/mechanics/explosives/explosives.hpp"

#include "server/game/cues.hpp"
#include "server/game/gear/gear.hpp"
#include "server/game/health/attack_teams.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/use.hpp"
#include "server/mechanics/explosives/blast_targets.hpp"

namespace patina {
namespace {

constexpr Key blast_cue{60};
constexpr Range radii{0.01, 64};

// A part.
struct Explosive {
  double radius = 0;
  double damage = 0;
  double edge_share = 0;  // Of the damage and the knockback, at the radius.
  double knockback = 0;
  int penetration = 0;
};

struct Fuse {
  EntityId last_holder{};
  Tick lit = Tick::never;
  Tick end = Tick::never;  // The first tick after the blast.

  static Fields fields() {
    return {field<&Fuse::lit>(61, "fuse_start"), field<&Fuse::end>(62, "fuse_end"),
            field<&Fuse::last_holder>(63, "last_holder", Audience::server)
                .in_stacks(Stacking::ignored)};
  }
};

int walls_between(const World& world, const Ground& from, Vec2 to, EntityId target,
                  const std::vector<Outline>& doors) {
  const auto is_door_between = [&](const Outline& body) {
    return body.id != target && !body.contains(from.at) && body.sweep(from.at, to);
  };
  return world.resource<TileMap>().walls_between(from.at, to, from.floor) +
         static_cast<int>(std::ranges::count_if(doors, is_door_between));
}

double blast_radius_of(const World& world, EntityId item) {
  return std::clamp(stat(world, item, "blast_radius"), radii.min, radii.max);
}

void explode(World& world, EntityId item) {
  Explosive explosive = *world.part<Explosive>(item);
  explosive.damage = stat(world, item, "blast_damage");
  explosive.radius = blast_radius_of(world, item);
  const Ground centre = whereabouts(world, item);
  const EntityId credited = world.get<Fuse>(item).last_holder;
  const TeamId team = team_of(world, item, ItemAttack::fuse);
  show_cue(world, blast_cue, world.type_of(item).id, centre);
  world.despawn(item);

  std::vector<Outline> bodies;
  std::vector<Outline> doors;
  find_blast_targets(world, centre, explosive.radius, bodies, doors);
  for (const Outline& body : bodies) {
    if (is_spared(world, body.id, credited, team)) continue;
    const Vec2 point = body.round ? body.centre : body.nearest_to(centre.at);
    if (!within_range(centre, {point, centre.floor}, explosive.radius) ||
        walls_between(world, centre, point, body.id, doors) > explosive.penetration) {
      continue;
    }
    const double share =
        std::lerp(1.0, explosive.edge_share, distance(centre.at, point) / explosive.radius);
    // One who stands exactly on it is thrown backwards.
    const Vec2 away = point != centre.at ? normalised(point - centre.at)
                                         : whereabouts(world, body.id).facing.direction() * -1;
    harm(world, body.id,
         {explosive.damage * share, DamageType::blast, credited,
          away * (explosive.knockback * share)});
  }
}

void burn(World& world, EntityId item) {
  if (has_lit_fuse(world, item)) world.at(world.get<Fuse>(item).end - 1, {item, explode});
}

void follow_explosive(World& world, const ItemEvent& event) {
  if (world.part<Explosive>(event.item) == nullptr) return;
  // A chest holds it too, but the one who put it there gets the credit.
  const auto* capacity = world.part<Capacity>(event.holder);
  if (event.kind == ItemEvent::Kind::picked_up && capacity != nullptr && capacity->hands) {
    world.write<Fuse>(event.item).last_holder = event.holder;
    if (has_lit_fuse(world, event.item))
      begin_item_attack(world, event.item, ItemAttack::fuse, event.holder);
  }
  if (event.kind == ItemEvent::Kind::used && !has_lit_fuse(world, event.item)) {
    const double seconds =
        std::clamp(stat(world, event.item, "fuse"), interval_range.min, interval_range.max);
    world.write<Fuse>(event.item) = {event.holder, world.now(),
                                     world.now() + world.rate().ticks(seconds)};
    begin_item_attack(world, event.item, ItemAttack::fuse, event.holder);
    burn(world, event.item);
  }
}

void read_explosive(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() == nullptr) return reader.reject("only an item can have a fuse");
  if (setup.lists(type, "supply"))
    return reader.reject("a supply could be used up before its fuse ends");
  const Explosive& explosive = type.parts.emplace<Explosive>(
      reader["radius"].number(radii), reader["damage"].number(Health::amounts),
      reader["edge_share"].number({0, 1}, 0.25), reader["knockback"].number({0, 20}, 0),
      reader["penetration"].whole(0, 1000, 0));
  set_base(type, "fuse", reader["fuse"].number(interval_range, 3));
  set_base(type, "blast_damage", explosive.damage);
  set_base(type, "blast_radius", explosive.radius);
  make_usable(
      setup, type,
      {.cooldown_seconds = reader["cooldown"].number(interval_range, 0.3),
       .can_use = [](const World& world, EntityId item) { return !has_lit_fuse(world, item); },
       .needs = {{key_of<Fuse>(), 0, 0}},
       .changes_item = true});
  setup.effect(type, blast_cue).puff = {static_cast<float>(explosive.radius), {255, 150, 50}, true};
}

}  // namespace

bool has_lit_fuse(const World& world, EntityId item) {
  const auto* fuse = world.find<Fuse>(item);
  return fuse != nullptr && fuse->lit != Tick::never;
}

bool is_near_lit_fuse(const World& world, EntityId id) {
  // About as far as it may yet be thrown.
  constexpr double margin_metres = 8;
  const Ground place = whereabouts(world, id);
  return std::ranges::any_of(world.store_of<Fuse>().ids(), [&](EntityId item) {
    return has_lit_fuse(world, item) && within_range(place, whereabouts(world, item),
                                                     blast_radius_of(world, item) + margin_metres);
  });
}

void add_explosives(Setup& setup) {
  World& world = setup.world;
  world.declare<Fuse>(has_part<Explosive>);
  setup.catalog.meters.push_back({key_of<Fuse>("fuse_start"), key_of<Fuse>("fuse_end"),
                                  Meter::Kind::countdown, "lit", Emphasis::alarm});
  add_blast_targets(setup);
  declare_stat(setup, "blast_damage");
  declare_stat(setup, "blast_radius", "m");
  declare_stat(setup, "fuse", "s");
  pass_to_held_items(setup, {"fuse"});
  declare_cue(world, blast_cue, "blast");
  world.observe<ItemEvent>(follow_explosive);
  world.observe<Spawned, Fuse>(
      [](World& changed, const Spawned& event) { burn(changed, event.id); });
  world.write_resource<PickupBans>().automatic.push_back(has_lit_fuse);
  setup.each_part("explosive",
                  [&](Type& type, const Reader& part) { read_explosive(setup, type, part); });
  add_property(world, "activated", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (seen.part<Explosive>(id) == nullptr) return std::nullopt;
                 return has_lit_fuse(seen, id);
               }});
}

}  // namespace patina
