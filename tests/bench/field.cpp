#include "tests/bench/field.hpp"

#include <algorithm>
#include <cmath>

#include "common/space/tile_map.hpp"
#include "server/ecs/world.hpp"
#include "server/script/mods.hpp"
#include "tests/bench/combo_mod.hpp"
#include "tests/bench/trader.hpp"

namespace patina {
namespace {

// 580 items within a player's 32 m.
constexpr double items_per_square_metre = 0.18;
// Around the arena: as far as a bot strays, and then sees.
constexpr double margin_metres = 64;

// Its diagonal is within a player's view.
constexpr int crowd_side = 22;
// The field alone would leave most of a crowd unarmed.
constexpr std::size_t crowd_items_per_player = 2;
// At most, for each player and NPC.
constexpr std::size_t items_carried = 3;

constexpr int wall_pitch = 16;
constexpr int wall_length = 6;

const Litter& draw_litter(Random& random) {
  int weights = 0;
  for (const Litter& kind : litter) weights += kind.weight;
  auto left = static_cast<int>(random.below(static_cast<std::uint64_t>(weights)));
  return *std::ranges::find_if(litter,
                               [&](const Litter& kind) { return (left -= kind.weight) < 0; });
}

// Gives each player about 53 others in view, some of them dead. The part taken off makes up for
// those near the edge, who see fewer.
int arena_side(std::size_t players) {
  const double side = 8.15 * std::sqrt(static_cast<double>(players)) - 19;
  return 2 * static_cast<int>(std::lround(std::max(side, 16.0) / 2));
}

// A rust storm takes that many items that can rust, besides any that are being carried.
std::size_t rustables_wanted(const Workload& workload) {
  if (workload.kind != Workload::Kind::rust_storm) return 0;
  return workload.items + items_carried * workload.players + workload.npcs;
}

// A multiple of 64 m, so that the server's grids cut every size of field alike.
int centre_of(const Workload& workload, int side) {
  // Most kinds rust, so twice as many is plenty.
  const std::size_t items = std::max(workload.items, 2 * rustables_wanted(workload));
  const double littered = std::sqrt(static_cast<double>(items) / items_per_square_metre);
  const double half = std::max(littered / 2 + 8, side / 2.0 + margin_metres);
  return static_cast<int>(std::ceil(half / 64)) * 64;
}

// Walks the cells of a grid in a square spiral out from (0, 0).
Vec2 next_cell(Vec2 cell) {
  if (std::abs(cell.x) <= std::abs(cell.y) && (cell.x != cell.y || cell.x >= 0)) {
    return {cell.x + (cell.y >= 0 ? 1 : -1), cell.y};
  }
  return {cell.x, cell.y + (cell.x >= 0 ? -1 : 1)};
}

std::string area(int x, int y, int width, int height) {
  return fmt::format("{{ x = {}, y = {}, width = {}, height = {} }},\n", x, y, width, height);
}

std::string map_of(const Workload& workload, const Arena& arena) {
  const int low = arena.low;
  const int side = arena.side;
  const bool fenced = workload.kind == Workload::Kind::crowd;
  // NPCs get walls to find their way around. These are in rows of their own, so that the strips
  // between them are all open.
  const bool walled = workload.npcs > 0 && !workload.distant_npcs && !fenced;
  const int pitch = walled ? wall_pitch : side;
  std::string starts;
  std::string walls;
  for (int y = low; y < low + side; y += pitch) {
    starts += area(low, y + 1, side, std::min(pitch, low + side - y) - 1);
    for (int x = low; walled && x < low + side; x += wall_pitch)
      walls += area(x, y, wall_length, 1);
  }
  if (fenced) {
    for (const int edge : {low - 1, low + side})
      walls += area(low - 1, edge, side + 2, 1) + area(edge, low, 1, side);
  }
  return fmt::format("[map.field]\nsize = [{0}, {0}]\nstarts = [{1}]\nwalls = [{2}]\n",
                     2 * arena.centre, starts, walls);
}

std::string patches_for(const Workload& workload) {
  std::string patches;
  for (const Litter& kind : litter) {
    if (workload.kind != Workload::Kind::rust_storm || !kind.rusts) continue;
    patches +=
        fmt::format("[patch.\"base:{}\".rustable]\nafter = {}\n", kind.type, stormy_rust_seconds);
  }
  return patches;
}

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

Result<> scatter_items(Simulation& simulation, const Workload& workload, const Arena& arena) {
  const double spacing = 1 / std::sqrt(items_per_square_metre);
  const Vec2 centre = Vec2{1, 1} * arena.centre;
  Random random(1);
  Vec2 cell;
  std::size_t rustables = 0;
  for (std::size_t item = 0; item < workload.items || rustables < rustables_wanted(workload);
       ++item, cell = next_cell(cell)) {
    const Vec2 within{random.between(-0.5, 0.5), random.between(-0.5, 0.5)};
    const Litter& kind = draw_litter(random);
    if (kind.rusts) ++rustables;
    PATINA_TRY(spawn(simulation, kind.type, centre + (cell + within) * spacing));
  }
  if (workload.kind != Workload::Kind::crowd) return {};
  for (std::size_t item = 0; item < crowd_items_per_player * workload.players; ++item) {
    const Vec2 at = arena.anywhere(random);
    PATINA_TRY(spawn(simulation, draw_litter(random).type, at));
  }
  return {};
}

Result<> scatter_npcs(Simulation& simulation, const Workload& workload, const Arena& arena) {
  Random random(2);
  for (std::size_t npc = 0; npc < workload.npcs; ++npc) {
    Vec2 at = arena.anywhere(random);
    if (workload.distant_npcs) at.y = random.between(1, 4);
    PATINA_TRY(spawn(simulation, npc % npcs_per_guard == 0 ? "bench_guard" : "bench_monster", at));
    if (npc % npcs_per_turret != 0) continue;
    PATINA_TRY(spawn(simulation, "turret", at + Vec2{2, 0}));
    PATINA_TRY(spawn(simulation, "ammo_crate", at + Vec2{5, 0}));
  }
  return {};
}

}  // namespace

Arena::Arena(const Workload& workload)
    : side(workload.kind == Workload::Kind::crowd ? crowd_side : arena_side(workload.players)),
      centre(centre_of(workload, side)),
      low(centre - side / 2) {}

Vec2 Arena::anywhere(Random& random) const {
  return {random.between(low, low + side), random.between(low, low + side)};
}

Result<std::unique_ptr<Simulation>> create_field(const Workload& workload, TempFolder& pack) {
  const Arena arena(workload);
  pack.write("pack.toml", "name = \"bench\"\nrequires = [\"base\"]\n");
  pack.write("npcs.toml", npc_types);
  pack.write("field.toml", map_of(workload, arena));
  pack.write("patches.toml", patches_for(workload));
  pack.write("main.lua", combo_mod);
  if (workload.kind == Workload::Kind::item_load) pack.write("goods.toml", goods_types);
  auto simulation = Simulation::create({.packs = {pack.path()},
                                        .map = "field",
                                        .rate = workload.rate,
                                        .threads = workload.threads,
                                        .keeps_ledger = true});
  PATINA_TRY(simulation);
  PATINA_TRY(scatter_items(**simulation, workload, arena));
  PATINA_TRY(scatter_npcs(**simulation, workload, arena));
  return simulation;
}

Result<> command(Simulation& simulation, std::string_view line) {
  const auto answer = simulation.command(line);
  if (!answer->ok) return fail("'{}' has failed: {}", line, answer->json);
  return {};
}

Result<> spawn(Simulation& simulation, std::string_view type, Vec2 at) {
  at = {std::round(at.x * 100) / 100, std::round(at.y * 100) / 100};
  const auto& map = simulation.world().resource<TileMap>();
  for (int step = 0; step < crowd_side + 2 && !map.open_at(at, 0); ++step) at.y += 1;
  return command(simulation, fmt::format("spawn {} {} {}", type, at.x, at.y));
}

std::uint64_t mod_calls(const World& world) { return report_on_mods(world).at(0).calls; }

Result<> check_mod(const World& world) {
  const ModReport mod = report_on_mods(world).at(0);
  if (!mod.errors.empty()) return fail("the mod has failed: {}", mod.errors.front());
  return {};
}

}  // namespace patina
