#include "tests/bench/field.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/random.hpp"
#include "common/tile_map.hpp"
#include "server/ecs/world.hpp"

namespace patina {
namespace {

// 580 items within a player's 32 m.
constexpr double items_per_square_metre = 0.18;
// Around the arena: as far as a bot strays, and then sees.
constexpr double margin_metres = 64;

// Drawn with equal chances.
constexpr std::array litter{"magnum",       "magnum", "magnum", "magnum", "magnum",   "rifle",
                            "rifle",        "rifle",  "rifle",  "rifle",  "shotgun",  "smg",
                            "sniper_rifle", "bat",    "knife",  "banana", "ammo_9mm", "grenade"};

// Gives each player about 53 others in view, a fifth of them dead. The part taken off makes up for
// those near the edge, who see fewer.
int arena_side(std::size_t players) {
  const double side = 8.15 * std::sqrt(static_cast<double>(players)) - 19;
  return 2 * static_cast<int>(std::lround(std::max(side, 16.0) / 2));
}

// A multiple of 64 m, so that the server's grids cut every size of field alike.
int centre_of(const Workload& workload) {
  const double littered = std::sqrt(static_cast<double>(workload.items) / items_per_square_metre);
  const double half =
      std::max(littered / 2 + 8, arena_side(workload.players) / 2.0 + margin_metres);
  return static_cast<int>(std::ceil(half / 64)) * 64;
}

// Walks the cells of a grid in a square spiral out from (0, 0).
Vec2 next_cell(Vec2 cell) {
  if (std::abs(cell.x) <= std::abs(cell.y) && (cell.x != cell.y || cell.x >= 0)) {
    return {cell.x + (cell.y >= 0 ? 1 : -1), cell.y};
  }
  return {cell.x, cell.y + (cell.x >= 0 ? -1 : 1)};
}

// The arena, with its walls if there are NPCs to find their way around them.
struct Arena {
  static constexpr int wall_pitch = 16;
  static constexpr int wall_length = 6;

  int low = 0;
  int side = 0;
  bool walled = false;

  // The walls are in rows of their own, so that the strips between them are all open.
  [[nodiscard]] std::string as_content() const {
    std::string starts;
    std::string walls;
    const int pitch = walled ? wall_pitch : side;
    for (int y = low; y < low + side; y += pitch) {
      starts += fmt::format("{{ x = {}, y = {}, width = {}, height = {} }},\n", low, y + 1, side,
                            std::min(pitch, low + side - y) - 1);
      for (int x = low; walled && x < low + side; x += wall_pitch) {
        walls += fmt::format("{{ x = {}, y = {}, width = {} }},\n", x, y, wall_length);
      }
    }
    return fmt::format("starts = [{}]\nwalls = [{}]\n", starts, walls);
  }
};

// They come back when they die, so that their number holds.
constexpr const char* npc_types = R"(
[character.bench_guard]
extends = "base:sentry"
respawn = { after = 0.1 }
[character.bench_monster]
extends = "base:orc"
respawn = { after = 0.1 }
brain = { tree = "prowler" }
[tree.prowler]
select = [{ when = { enemy = true }, attack = "chase" }, { tree = "base:patrol" }]
)";
constexpr std::size_t npcs_per_guard = 4;
constexpr std::size_t npcs_per_turret = 40;

Result<> spawn(Simulation& simulation, std::string_view type, Vec2 at) {
  at = {std::round(at.x * 100) / 100, std::round(at.y * 100) / 100};
  if (!simulation.world().resource<TileMap>().open_at(at, 0)) at.y += 1;
  const auto answer = simulation.command(fmt::format("spawn {} {} {}", type, at.x, at.y));
  if (!answer->ok) return fail("cannot spawn a {}: {}", type, answer->json);
  return {};
}

Result<> scatter_items(Simulation& simulation, std::size_t count, double centre) {
  const double spacing = 1 / std::sqrt(items_per_square_metre);
  Random random(1);
  Vec2 cell;
  for (std::size_t item = 0; item < count; ++item, cell = next_cell(cell)) {
    const Vec2 within{random.between(-0.5, 0.5), random.between(-0.5, 0.5)};
    const Vec2 at = Vec2{centre, centre} + (cell + within) * spacing;
    PATINA_TRY(spawn(simulation, litter[random.below(litter.size())], at));
  }
  return {};
}

Result<> scatter_npcs(Simulation& simulation, const Workload& workload, const Arena& arena) {
  Random random(2);
  const auto across = [&] { return random.between(arena.low, arena.low + arena.side); };
  for (std::size_t npc = 0; npc < workload.npcs; ++npc) {
    const Vec2 at{across(), workload.distant_npcs ? random.between(1, 4) : across()};
    PATINA_TRY(spawn(simulation, npc % npcs_per_guard == 0 ? "bench_guard" : "bench_monster", at));
    if (npc % npcs_per_turret != 0) continue;
    PATINA_TRY(spawn(simulation, "turret", at + Vec2{2, 0}));
    PATINA_TRY(spawn(simulation, "ammo_crate", at + Vec2{5, 0}));
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Simulation>> create_field(const Workload& workload, TempFolder& pack) {
  const int centre = centre_of(workload);
  const int side = arena_side(workload.players);
  const Arena arena{centre - side / 2, side, workload.npcs > 0 && !workload.distant_npcs};
  pack.write("pack.toml", "name = \"bench\"\nrequires = [\"base\"]\n");
  pack.write("npcs.toml", npc_types);
  pack.write("field.toml",
             fmt::format("[map.field]\nsize = [{0}, {0}]\n{1}", 2 * centre, arena.as_content()));
  auto simulation = Simulation::create(
      {.packs = {pack.path()}, .map = "field", .rate = Workload::rate, .keeps_ledger = true});
  PATINA_TRY(simulation);
  PATINA_TRY(scatter_items(**simulation, workload.items, centre));
  PATINA_TRY(scatter_npcs(**simulation, workload, arena));
  return simulation;
}

}  // namespace patina
