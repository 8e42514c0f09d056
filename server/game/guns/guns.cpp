#include "server/game/guns/guns.hpp"

#include "server/game/audits.hpp"
#include "server/game/cues.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/pouch/pouch.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/use.hpp"

namespace patina {
namespace {

bool is_equipped(const World& world, EntityId gun) {
  const auto* place = world.find<Place>(gun);
  return place != nullptr && std::holds_alternative<Equipped>(place->location);
}

bool can_fire(const World& world, EntityId gun) {
  return world.get<Rounds>(gun).loaded > 0 && !world.has<Reload>(gun) && !world.has<Burst>(gun);
}

// Every shot starts the cooldown, so a burst that is cut short still has one.
void fire(World& world, EntityId gun, int shots_to_follow) {
  const int loaded = --world.write<Rounds>(gun).loaded;
  start_cooldown(world, gun);
  world.write_resource<Cues>().fresh.push_back(
      {{shot_cue, holding_of(world, gun).holder}, whereabouts(world, gun).at});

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
    if (world.get<Rounds>(gun).loaded == 0) {
      world.remove<Burst>(gun);
    } else if (burst.next <= world.now()) {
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
  if (event.kind == ItemEvent::Kind::used && is_equipped(world, gun) && can_fire(world, gun)) {
    const auto* burst = world.part<BurstFire>(gun);
    fire(world, gun, burst != nullptr ? burst->shots - 1 : 0);
  }
}

void audit_guns(const World& world, Faults& faults) {
  for (const EntityId gun : world.all_with<Rounds>()) {
    const auto [loaded, spare] = world.get<Rounds>(gun);
    if (loaded < 0 || loaded > world.part<Gun>(gun)->magazine || spare < 0) {
      faults.push_back(
          fmt::format("{} has {} rounds loaded and {} spare", raw(gun), loaded, spare));
    }
    if ((world.has<Burst>(gun) || world.has<Reload>(gun)) && !is_equipped(world, gun)) {
      faults.push_back(fmt::format("{} is firing or reloading in nobody's hands", raw(gun)));
    }
  }
}

void read_gun(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() == nullptr) return reader.reject("only an item can be a gun");
  const Gun& gun = type.parts.emplace<Gun>(
      reader["magazine"].whole(1, Gun::max_rounds),
      reader["projectile"] ? read_pouch_key(setup, reader["projectile"]) : Key::none);
  setup.world.starts_with(type, Rounds{gun.magazine, reader["spare"].whole(0, Gun::max_rounds, 0)});
  set_base(type, "reload", reader["reload"].number(duration_range, 1));
  make_usable(type, reader["cooldown"].number(interval_range), can_fire).automatic =
      reader["automatic"].flag(false);
  for (const Field& field : Rounds::fields()) setup.look(type).counters.push_back(field.key);
}

void read_burst(TickRate rate, Type& type, const Reader& reader) {
  if (type.part<Gun>() == nullptr) return reader.reject("needs a 'gun' part");
  type.parts.emplace<BurstFire>(reader["shots"].whole(1, Gun::max_rounds, 3),
                                rate.ticks(reader["interval"].number(interval_range, 0.1)));
}

void add_properties(World& world) {
  add_property(world, "loaded",
               number_property<&Rounds::loaded>([](const World& seen, EntityId id) {
                 return Range{0, static_cast<double>(seen.part<Gun>(id)->magazine)};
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

void add_guns(Setup& setup) {
  World& world = setup.world;
  add_reloading(setup);
  world.declare<Rounds>();
  world.declare<Burst>();
  world.keys().declare(shot_cue, {"shot"});
  world.observe<ItemEvent>(follow_item);
  world.observe<Spawned>([](World& changed, auto& event) { put_away(changed, event.id); });
  world.write_resource<Audits>().checks.push_back(audit_guns);
  add_properties(world);

  setup.each_part("gun", [&](Type& type, const Reader& part) { read_gun(setup, type, part); });
  setup.each_part("burst",
                  [&](Type& type, const Reader& part) { read_burst(world.rate(), type, part); });
  setup.update.add({.name = "guns.bursts",
                    .sets = {sets::inputs},
                    .after = {"use.press"},
                    .run_alone = continue_bursts});
}

}  // namespace patina
