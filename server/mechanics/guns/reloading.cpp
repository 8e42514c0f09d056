#include "server/game/control/control.hpp"
#include "server/game/cues.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/wielding.hpp"
#include "server/mechanics/guns/guns.hpp"
#include "server/mechanics/pouch/pouch.hpp"

namespace patina {
namespace {

constexpr Key reload_cue{14};

// Rounds move only here, so a reload that is cut short moves none.
void finish_reload(World& world, EntityId gun) {
  const auto* reload = world.find<Reload>(gun);
  if (reload == nullptr || reload->end > world.now() + 1) return;
  world.remove<Reload>(gun);

  const int magazine = magazine_of(world, gun);
  const Key pouch = world.part<Gun>(gun)->pouch;
  const EntityId holder = wielder_of(world, gun);
  auto& rounds = world.write<Rounds>(gun);
  const int from_spare = std::clamp(magazine - rounds.loaded, 0, rounds.spare);
  const int in_pouch = rounds_in_pouch(world, holder, pouch);
  const int from_pouch = std::clamp(magazine - rounds.loaded - from_spare, 0, in_pouch);
  rounds = {rounds.loaded + from_spare + from_pouch, rounds.spare - from_spare};
  set_rounds_in_pouch(world, holder, pouch, in_pouch - from_pouch);
}

void start_reloads(World& world) {
  for (const auto& [who, input] : world.resource<Intents>().list) {
    if (!input.pressed.has(Button::reload)) continue;
    const EntityId gun = wielded_by(world, who);
    const auto* part = world.part<Gun>(gun);
    if (part == nullptr || world.has<Reload>(gun) || world.has<Burst>(gun)) continue;
    const auto [loaded, spare] = world.get<Rounds>(gun);
    if (loaded >= magazine_of(world, gun) || spare + rounds_in_pouch(world, who, part->pouch) == 0)
      continue;

    const Ticks ticks = std::max<Ticks>(world.rate().ticks(stat(world, gun, "reload")), 1);
    world.write<Reload>(gun) = {world.now(), world.now() + ticks};
    world.at(world.now() + ticks - 1, {gun, finish_reload});
    show_cue(world, reload_cue, world.type_of(gun).id, whereabouts(world, who), who);
  }
}

}  // namespace

void add_reloading(Setup& setup) {
  setup.world.declare<Reload>();
  setup.catalog.meters.push_back({key_of<Reload>("reload_start"), key_of<Reload>("reload_end"),
                                  Meter::Kind::progress, "reloading", Emphasis::busy});
  setup.world.observe<Spawned, Reload>([](World& world, const Spawned& spawned) {
    world.at(world.get<Reload>(spawned.id).end - 1, {spawned.id, finish_reload});
  });
  declare_cue(setup.world, reload_cue, "reload");
  declare_stat(setup, "reload", "s");
  setup.update.add({.name = "guns.reload",
                    .sets = {sets::inputs},
                    .after = {"pickups.interact"},
                    .before = {"use.press"},
                    .run_alone = start_reloads});
}

}  // namespace patina
