#include "tests/bench/field.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/random.hpp"
#include "tests/process_kit/temp_folder.hpp"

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

Result<> scatter_items(Simulation& simulation, std::size_t count, double centre) {
  const double spacing = 1 / std::sqrt(items_per_square_metre);
  Random random(1);
  Vec2 cell;
  for (std::size_t item = 0; item < count; ++item, cell = next_cell(cell)) {
    const Vec2 within{random.between(-0.5, 0.5), random.between(-0.5, 0.5)};
    const Vec2 at = Vec2{centre, centre} + (cell + within) * spacing;
    const char* type = litter[random.below(litter.size())];
    const auto answer = simulation.command(fmt::format("spawn {} {:.2f} {:.2f}", type, at.x, at.y));
    if (!answer->ok) return fail("cannot spawn item {}: {}", item + 1, answer->json);
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Simulation>> create_field(const Workload& workload) {
  const int centre = centre_of(workload);
  const int arena = arena_side(workload.players);
  auto simulation = [&] {
    TempFolder pack;
    pack.write("pack.toml", "name = \"bench\"\nrequires = [\"base\"]\n");
    pack.write("field.toml",
               fmt::format("[map.field]\nsize = [{0}, {0}]\n"
                           "starts = [{{ x = {1}, y = {1}, width = {2}, height = {2} }}]\n",
                           2 * centre, centre - arena / 2, arena));
    return Simulation::create({.packs = {pack.path()}, .map = "field", .rate = Workload::rate});
  }();
  PATINA_TRY(simulation);
  PATINA_TRY(scatter_items(**simulation, workload.items, centre));
  return simulation;
}

}  // namespace patina
