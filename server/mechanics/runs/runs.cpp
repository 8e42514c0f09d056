#include "server/mechanics/runs/runs.hpp"

#include "server/game/cues.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/health/health.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"
#include "server/mechanics/protection/protection.hpp"

namespace patina {
namespace {

constexpr Key passage_cue{86};

// These are fields, so that clients and bots can tell the ways onward from other objects.
struct Exit {
  bool exit = true;

  static Fields fields() { return {field<&Exit::exit>(87, "exit")}; }
};

struct Goal {
  bool goal = true;

  static Fields fields() { return {field<&Goal::goal>(88, "goal")}; }
};

// A part of exits.
struct Destination {
  enum class Kind : std::uint8_t { next_floor, first_level, start };

  Kind kind = Kind::next_floor;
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

std::optional<Ground> pick_arrival(World& world, EntityId exit, int floor) {
  const Destination::Kind kind = world.part<Destination>(exit)->kind;
  if (kind == Destination::Kind::start) return pick_start(world);
  if (kind == Destination::Kind::next_floor) return pick_start_on(world, floor + 1);
  const Levels& levels = world.resource<OpenMap>().levels;
  return levels.hidden ? pick_start_on(world, levels.first) : std::nullopt;
}

Result<std::string> describe_exit(const World& world, EntityId who, EntityId exit,
                                  const std::string& verb) {
  const auto& map = world.resource<OpenMap>();
  const Destination::Kind kind = world.part<Destination>(exit)->kind;
  if (kind == Destination::Kind::start) return verb;
  const bool is_next = kind == Destination::Kind::next_floor;
  const int floor = is_next ? whereabouts(world, who).floor + 1 : map.levels.first;
  if ((is_next || map.levels.hidden) && std::ranges::count(map.starts, floor, &Area::floor) > 0)
    return verb;
  return fail("it leads nowhere");
}

Result<std::string> describe_goal(const World& world, EntityId /*who*/, EntityId /*goal*/,
                                  const std::string& verb) {
  if (world.has<Won>(the_world)) return fail("this run is already won");
  return verb;
}

Result<> take_exit(World& world, EntityId who, EntityId exit) {
  const Ground from = whereabouts(world, who);
  auto start = pick_arrival(world, exit, from.floor);
  if (!start) return fail("it leads nowhere");
  start->facing = from.facing;
  if (!teleport(world, who, *start)) return fail("the way is blocked");
  show_cue(world, passage_cue, world.type_of(exit).id, *start);
  protect_arrival(world, who);
  return {};
}

// What is despawned may leave things behind, so it takes several rounds.
void clear_ground(World& world, const Levels& levels) {
  for (bool found = true; found;) {
    found = false;
    for (const EntityId id : world.all_with<Place>()) {
      const Ground* ground = on_ground(world, id);
      if (ground == nullptr || !levels.include(ground->floor) || world.has<Player>(id) ||
          world.has<Away>(id)) {
        continue;
      }
      world.despawn(id);
      found = true;
    }
  }
}

void forget_levels(World& world, EntityId player, const Levels& levels) {
  world.remove<Explored>(player);
  if (!world.has<Revealed>(player)) return;
  std::uint32_t& floors = world.write<Revealed>(player).floors;
  floors &= (1U << static_cast<unsigned>(levels.first)) - 1;
  if (floors == 0) world.remove<Revealed>(player);
}

void start_new_run(World& world, EntityId /*timed*/) {
  const Levels& levels = world.resource<OpenMap>().levels;
  world.remove<Won>(the_world);
  ++world.write<Run>(the_world).number;
  clear_ground(world, levels);
  lay_out_run(world);
  // It fails only where an edit has left a map's `holds` too large, and spawns all the rest.
  std::ignore = spawn_level_entities(world);
  std::vector<EntityId> players = world.all_with<Player>();
  std::ranges::copy(world.all_with<Away>(), std::back_inserter(players));
  for (const EntityId player : players) {
    forget_levels(world, player, levels);
    if (!levels.include(whereabouts(world, player).floor)) continue;
    heal(world, player, Health::amounts.max);
    teleport(world, player, pick_start(world));
    protect_arrival(world, player);
  }
}

void await_new_run(World& world) {
  world.at(world.get<Won>(the_world).next_run - 1, {the_world, start_new_run});
}

Result<> win(World& world, EntityId who, EntityId goal) {
  if (!world.has<Player>(who)) return fail("only a player can win");
  PATINA_TRY(describe_goal(world, who, goal, ""));
  const auto* name = world.find<Name>(who);
  world.write<Won>(the_world) = {name != nullptr ? name->text : "",
                                 world.now() + world.part<Pause>(goal)->ticks};
  await_new_run(world);
  show_cue(world, passage_cue, world.type_of(goal).id, whereabouts(world, goal), goal);
  return {};
}

}  // namespace

void add_runs(Setup& setup) {
  World& world = setup.world;
  world.declare<Exit>();
  world.declare<Goal>();
  world.declare<Won>(is_the_world);
  setup.catalog.banners.push_back({key_of<Won>("next_run"), key_of<Won>("won_by"), "The run is won",
                                   "{} won the run", "A new run starts in {} s",
                                   Emphasis::highlight});
  declare_cue(world, passage_cue, "passage");
  world.observe<Spawned, Won>([](World& changed, const Spawned&) { await_new_run(changed); });
  setup.each_part("exit", [&](Type& type, const Reader& reader) {
    Destination& to = type.parts.emplace<Destination>();
    if (reader["to"]) {
      to.kind = static_cast<Destination::Kind>(
          reader["to"].choice({"next_floor", "first_level", "start"}));
    }
    if (to.kind != Destination::Kind::start) {
      world.starts_with(type, Exit{});
      type.parts.find_or_add<LeadsOnward>();
    }
    make_interactive(setup, type, reader["verb"].label("go to the next level"), take_exit,
                     describe_exit);
  });
  setup.each_part("goal", [&](Type& type, const Reader& reader) {
    world.starts_with(type, Goal{});
    type.parts.find_or_add<LeadsOnward>();
    type.parts.emplace<Pause>(world.rate().ticks(reader["pause"].number(interval_range, 6)));
    make_interactive(setup, type, reader["verb"].label("win"), win, describe_goal);
  });
}

}  // namespace patina
