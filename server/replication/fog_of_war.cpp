#include "server/replication/fog_of_war.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "common/memory/clear_and_trim.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// From an open floor, no interest area reaches a level.
static_assert(InterestArea::squared_limit_of(PlayerRules::max_view_metres) <
              Layout::gap_metres * Layout::gap_metres);

static_assert(Layout::block_side == Grid::cell_side, "a block of what is known is a cell");

constexpr int side = Grid::cell_side;

std::uint64_t bit_of(int x, int y) {
  return std::uint64_t{1} << static_cast<unsigned>(y % side * side + x % side);
}

std::uint64_t tiles_covered(const InterestArea& area, Spot corner) {
  if (std::max(area.from.x - corner.x, corner.x + side - 1 - area.from.x) <=
      area.half_width_throughout(corner.y, corner.y + side - 1)) {
    return ~std::uint64_t{0};
  }
  std::uint64_t tiles = 0;
  each_tile({corner.x, corner.y, side, side}, [&](int x, int y) {
    if (area.covers(Spot{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)}))
      tiles |= bit_of(x, y);
  });
  return tiles;
}

}  // namespace

struct FogOfWar::View {
  const World& world;
  const RecordCache& cache;
  Viewer viewer;
  const InterestArea& area;
  Knowledge known;

  // Where it sees the entity. Nowhere if it does not.
  [[nodiscard]] Spot spot_seen(EntityId id, int level) const {
    if (!world.alive(id) || is_away(world, id)) return nowhere;
    const Exposure exposure = exposure_of(world, id);
    if (!viewer.may_see(exposure)) return nowhere;
    id = exposure.owner;
    const Ground& ground = *on_ground(world, id);
    const Spot spot = spot_of(ground.at);
    const bool in_view =
        ground.floor == level && area.covers(spot) && known.has(spot.x, spot.y, level);
    return in_view || viewer.owns(exposure) ? spot : nowhere;
  }
};

void FogOfWar::update(const Publisher& publisher, Viewer viewer, EntityId was_open,
                      const InterestArea& before, const InterestArea& area) {
  const World& world = publisher.world();
  const EntityId avatar = viewer.avatar;
  const View view{world, publisher.cache(), viewer, area, Knowledge(world, avatar)};
  const int level = whereabouts(world, avatar).floor;
  const bool level_changed = std::exchange(level_, level) != level;
  now_ = publisher.tick();
  clear_and_trim(entering_);
  clear_and_trim(leaving_);

  const auto follow = [&](const InterestArea& searched) {
    publisher.each_notice_run(searched, [&](std::span<const Notice> notices) {
      for (const Notice& notice : notices) reconsider(view, notice.id, notice.priority);
    });
    follow_tiles(view, searched, level_changed);
  };
  reconsider(view, avatar, Priority::own);
  if (viewer.open_container != was_open) {
    for (const EntityId container : {was_open, viewer.open_container}) {
      for (const EntityId item : carried_by(world, container))
        reconsider(view, item, Priority::stored);
    }
  }
  follow(area);
  if (before.from != area.from && before.from != nowhere) follow(before);
}

void FogOfWar::follow_tiles(const View& view, const InterestArea& searched, bool level_changed) {
  const auto follow_cell = [&](Spot corner, const std::vector<Grid::Entry>& entries) {
    std::uint64_t tiles = view.known.block_around(corner.x, corner.y, level_);
    if (tiles != 0) tiles &= tiles_covered(view.area, corner);
    const auto key = std::bit_cast<std::uint32_t>(corner);
    const auto found = tiles_.find(key);
    const std::uint64_t earlier = found != tiles_.end() ? found->second : 0;
    const std::uint64_t changed = level_changed ? earlier | tiles : earlier ^ tiles;
    if (changed == 0) return;
    if (tiles != 0) tiles_[key] = tiles;
    if (tiles == 0) tiles_.erase(key);
    for (const auto& [id, spot] : entries) {
      if ((changed & bit_of(spot.x, spot.y)) != 0) reconsider(view, id, view.cache.priority_of(id));
    }
  };
  view.world.resource<Grid>().each_cell(searched.from, searched.reach(), follow_cell);
}

// An item that has changed its holder has a notice of its own.
void FogOfWar::reconsider(const View& view, EntityId id, Priority priority) {
  const Spot spot = view.spot_seen(id, level_);
  if (spot != nowhere) {
    if (!shown_since_.try_emplace(id, now_).second) return;
    entering_.push_back({id, spot});
  } else {
    if (shown_since_.erase(id) == 0) return;
    leaving_.push_back({id, spot, priority});
  }
  for (const EntityId item : carried_by(view.world, id))
    reconsider(view, item, view.cache.priority_of(item));
}

bool FogOfWar::still_shows(EntityId id) const {
  const auto found = shown_since_.find(id);
  return found != shown_since_.end() && found->second != now_;
}

int view_metres_on(const World& world, int floor) {
  const int usual = world.resource<PlayerRules>().view_metres;
  const Levels& levels = world.resource<OpenMap>().levels;
  if (!levels.hide(floor)) return usual;
  return std::clamp(static_cast<int>(std::hypot(levels.area.width, levels.area.height)), usual,
                    PlayerRules::max_view_metres);
}

}  // namespace patina
