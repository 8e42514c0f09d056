#include "server/game/exploring/exploring.hpp"

#include <algorithm>

#include "common/space/tile_number.hpp"
#include "server/game/maps/level_shift.hpp"
#include "server/game/players/players.hpp"
#include "server/game/senses/senses.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr int block_side = Layout::block_side;
// One who stays on a tile looks again this often, as a door may have opened.
constexpr double idle_look_seconds = 0.3;

// The tile that a player last looked around from.
struct Vantage {
  std::int64_t tile = 0;

  static Fields fields() {
    return {field<&Vantage::tile>(83, "vantage", Audience::server).opaque()};
  }
};

std::uint64_t bit_of(int x, int y) {
  return std::uint64_t{1} << static_cast<unsigned>(y % block_side * block_side + x % block_side);
}

void learn(World& world, EntityId who, int x, int y, int floor) {
  if (world.resource<TileMap>().tile(x, y, floor) == Tile::none ||
      Knowledge(world, who).has(x, y, floor)) {
    return;
  }
  std::vector<Explored::Block>& blocks = world.write<Explored>(who).blocks;
  const std::int64_t number = tile_number(x / block_side, y / block_side, floor);
  auto block = std::ranges::lower_bound(blocks, number, {}, &Explored::Block::number);
  if (block == blocks.end() || block->number != number) block = blocks.insert(block, {number});
  block->tiles |= bit_of(x, y);
}

// A tile in sight shows its neighbours too: the walls around it, and the first step round a corner.
void look_around(World& world, EntityId who, const Ground& from) {
  const double sight = sight_of(world, who);
  const int reach = static_cast<int>(std::ceil(sight));
  const int own_x = tile_of(from.at.x);
  const int own_y = tile_of(from.at.y);
  each_tile({own_x - reach, own_y - reach, 2 * reach + 1, 2 * reach + 1}, [&](int x, int y) {
    const Vec2 middle{x + 0.5, y + 0.5};
    if ((x != own_x || y != own_y) &&
        (world.resource<TileMap>().solid(x, y, from.floor, Height::eyes) ||
         distance(middle, from.at) > sight || !in_plain_view(world, from, middle))) {
      return;
    }
    each_tile({x - 1, y - 1, 3, 3}, [&](int beside_x, int beside_y) {
      learn(world, who, beside_x, beside_y, from.floor);
    });
  });
}

void explore(World& world) {
  const Levels& levels = world.resource<OpenMap>().levels;
  if (!levels.hidden) return;
  const auto idle_ticks = static_cast<std::uint64_t>(world.rate().ticks(idle_look_seconds));
  for (const EntityId who : world.all_with<Player>()) {
    const Ground from = whereabouts(world, who);
    if (!levels.include(from.floor)) continue;
    const std::int64_t tile = tile_number(tile_of(from.at.x), tile_of(from.at.y), from.floor);
    const auto* vantage = world.find<Vantage>(who);
    if (vantage == nullptr || vantage->tile != tile) {
      world.write<Vantage>(who).tile = tile;
    } else if ((raw(who) + static_cast<std::uint64_t>(world.now())) % idle_ticks != 0 &&
               world.has<Explored>(who)) {
      continue;
    }
    look_around(world, who, from);
  }
}

// For a number of a tile, or with a `scale` for that of a block. None if its floor is gone.
std::optional<std::int64_t> shifted(const LevelShift& shift, std::int64_t number, int scale) {
  constexpr std::int64_t per_floor = tile_number(0, 0, 1);
  if (number < 0 || number >= MapSize::max_floors * per_floor) return std::nullopt;
  const int floor = static_cast<int>(number / per_floor);
  const auto after = shift.floor_after(floor);
  if (!after) return std::nullopt;
  const int east = shift.was_level(floor) ? shift.to.x - shift.from.x : 0;
  return number + tile_number(east / scale, 0, *after - floor);
}

void shift_knowledge(World& world, const Inherited& /*from*/) {
  const auto& shift = world.resource<LevelShift>();
  if (!shift.moves_anything()) return;
  for (const EntityId who : world.all_with<Explored>()) {
    std::vector<Explored::Block> blocks;
    for (const auto& [number, tiles] : world.get<Explored>(who).blocks) {
      if (const auto after = shifted(shift, number, block_side)) blocks.push_back({*after, tiles});
    }
    world.write<Explored>(who).blocks = std::move(blocks);
  }
  for (const EntityId who : world.all_with<Vantage>()) {
    std::int64_t& tile = world.write<Vantage>(who).tile;
    tile = shifted(shift, tile, 1).value_or(0);
  }
}

}  // namespace

Knowledge::Knowledge(const Scope& scope, EntityId who) : explored_(scope.find<Explored>(who)) {
  if (const auto* revealed = scope.find<Revealed>(who)) revealed_ = revealed->floors;
}

bool Knowledge::has(int x, int y, int floor) const {
  return (block_around(x, y, floor) & bit_of(x, y)) != 0;
}

std::uint64_t Knowledge::block_around(int x, int y, int floor) const {
  if ((revealed_ >> static_cast<unsigned>(floor) & 1U) != 0) return ~std::uint64_t{0};
  if (explored_ == nullptr) return 0;
  const std::int64_t number = tile_number(x / block_side, y / block_side, floor);
  const auto block =
      std::ranges::lower_bound(explored_->blocks, number, {}, &Explored::Block::number);
  return block != explored_->blocks.end() && block->number == number ? block->tiles : 0;
}

void add_exploring(Setup& setup) {
  setup.world.declare_local<Explored>();
  setup.world.declare_local<Vantage>();
  setup.world.observe<Inherited>(shift_knowledge);
  setup.update.add({.name = "exploring.look", .after = {sets::timers}, .run_alone = explore});
}

}  // namespace patina
