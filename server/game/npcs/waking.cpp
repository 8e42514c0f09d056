#include "server/game/npcs/waking.hpp"

#include <algorithm>
#include <compare>

#include "server/game/maps/maps.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/npcs/thinking.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr double round_seconds = 0.5;
constexpr double drowse_seconds = 2;

// A square of the grid. Its floor is 0 unless that is a hidden level.
struct Cell {
  int floor = 0;
  int row = 0;
  int column = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

int level_of(const World& world, EntityId id) {
  const Levels& levels = world.resource<OpenMap>().levels;
  if (!levels.hidden) return 0;
  const int floor = whereabouts(world, id).floor;
  return levels.include(floor) ? floor : 0;
}

// By rows and then by columns, so that a crowd costs its area and not its number.
void widen(std::vector<Cell>& cells, int Cell::* axis, int reach) {
  std::vector<Cell> wider;
  wider.reserve(cells.size() * static_cast<std::size_t>(2 * reach + 1));
  for (const Cell& middle : cells) {
    Cell cell = middle;
    for (cell.*axis = std::max(middle.*axis - reach, 0); cell.*axis <= middle.*axis + reach;
         ++(cell.*axis)) {
      wider.push_back(cell);
    }
  }
  std::ranges::sort(wider);
  wider.erase(std::ranges::unique(wider).begin(), wider.end());
  cells.swap(wider);
}

void wake_around(World& world, std::span<const EntityId> players) {
  constexpr int side = Grid::cell_side * 2;
  std::vector<Cell> cells;
  for (const EntityId player : players) {
    const Spot spot = spot_of(whereabouts(world, player).at);
    cells.push_back({level_of(world, player), spot.y / side, spot.x / side});
  }
  const int reach = (world.resource<PlayerRules>().view_metres + side - 1) / side;
  widen(cells, &Cell::row, 0);
  widen(cells, &Cell::row, reach);
  widen(cells, &Cell::column, reach);
  const auto thinks = [&](TypeId type) { return world.type(type).part<Brain>() != nullptr; };
  for (const Cell& cell : cells) {
    world.resource<Bodies>().discs.grid.each_run(
        {cell.column * side, cell.row * side, side}, thinks, [&](std::span<const EntityId> npcs) {
          for (const EntityId npc : npcs) {
            if (world.has<Mind>(npc) && level_of(world, npc) == cell.floor) wake(world, npc);
          }
        });
  }
}

void make_round(World& world) {
  if (raw(world.now()) % world.rate().ticks(round_seconds) != 0) return;
  wake_around(world, world.all_with<Player>());
  for (const EntityId npc : world.all_with<Awake>()) {
    if (world.get<Awake>(npc).until > world.now()) continue;
    world.remove<Awake>(npc);
    set_collecting(world, npc, false);
    interrupt(world, npc, 0);
  }
}

}  // namespace

void wake(World& world, EntityId npc) {
  if (!world.has<Awake>(npc)) set_collecting(world, npc, true);
  world.write<Awake>(npc).until = world.now() + world.rate().ticks(drowse_seconds);
}

void add_waking(Setup& setup) {
  setup.world.declare<Awake>(has_part<Brain>);
  const auto rouse = [](World& world, const auto& event) {
    if (world.has<Player>(event.id)) wake_around(world, std::array{event.id});
  };
  setup.world.observe<Arrived>(rouse);
  setup.world.observe<Teleported>(rouse);
  setup.update.add({.name = "npcs.wake", .sets = {sets::control}, .run_alone = make_round});
}

}  // namespace patina
