#include "server/game/runs/runs.hpp"

#include "server/game/cues.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr Key passage_cue{86};

// These are fields, so that clients and bots can tell such objects from others.
struct Exit {
  bool exit = true;

  static Fields fields() { return {field<&Exit::exit>(87, "exit")}; }
};

struct Goal {
  bool goal = true;

  static Fields fields() { return {field<&Goal::goal>(88, "goal")}; }
};

// A part of goals.
struct Pause {
  Ticks ticks = 0;
};

// On the world, from a win until the new run.
struct Won {
  std::string by{};
  Tick next_run = Tick::never;

  static Fields fields() {
    return {field<&Won::by>(84, "won_by"), field<&Won::next_run>(79, "next_run")};
  }
};

void take_exit(World& world, EntityId who, EntityId exit) {
  const Ground from = whereabouts(world, who);
  auto start = pick_start_on(world, from.floor + 1);
  if (!start) return;
  start->facing = from.facing;
  if (teleport(world, who, *start)) show_cue(world, passage_cue, world.type_of(exit).id, *start);
}

// What is despawned may leave things behind, so it takes several rounds.
void clear_ground(World& world) {
  for (bool found = true; found;) {
    found = false;
    for (const EntityId id : world.all_with<Place>()) {
      if (on_ground(world, id) == nullptr || world.has<Player>(id) || world.has<Away>(id)) continue;
      world.despawn(id);
      found = true;
    }
  }
}

void start_new_run(World& world, EntityId /*timed*/) {
  world.remove<Won>(the_world);
  ++world.write<Run>(the_world).number;
  clear_ground(world);
  // It fails only where an edit has left a map's `holds` too large, and spawns all the rest.
  std::ignore = furnish_map(world);
  std::vector<EntityId> players = world.all_with<Player>();
  std::ranges::copy(world.all_with<Away>(), std::back_inserter(players));
  for (const EntityId player : players) {
    world.remove<Explored>(player);
    world.remove<Revealed>(player);
    heal(world, player, Health::amounts.max);
    teleport(world, player, pick_start(world));
  }
}

void await_new_run(World& world) {
  world.at(world.get<Won>(the_world).next_run - 1, {the_world, start_new_run});
}

void win(World& world, EntityId who, EntityId goal) {
  if (!world.has<Player>(who) || world.has<Won>(the_world)) return;
  const auto* name = world.find<Name>(who);
  world.write<Won>(the_world) = {name != nullptr ? name->text : "",
                                 world.now() + world.part<Pause>(goal)->ticks};
  await_new_run(world);
  show_cue(world, passage_cue, world.type_of(goal).id, whereabouts(world, goal), goal);
}

}  // namespace

void add_runs(Setup& setup) {
  World& world = setup.world;
  world.declare<Exit>();
  world.declare<Goal>();
  world.declare<Won>();
  declare_cue(world, passage_cue, "passage");
  world.observe<Spawned>([](World& changed, const Spawned& spawned) {
    if (changed.has<Won>(spawned.id)) await_new_run(changed);
  });
  setup.each_part("exit", [&](Type& type, const Reader& reader) {
    world.starts_with(type, Exit{});
    make_interactive(setup, type, reader["verb"].label("go to the next level"), take_exit);
  });
  setup.each_part("goal", [&](Type& type, const Reader& reader) {
    world.starts_with(type, Goal{});
    type.parts.emplace<Pause>(world.rate().ticks(reader["pause"].number(interval_range, 6)));
    make_interactive(setup, type, reader["verb"].label("win"), win);
  });
}

}  // namespace patina
