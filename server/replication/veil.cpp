#include "server/replication/veil.hpp"

#include <algorithm>
#include <iterator>

#include "server/game/exploring/exploring.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// From an open floor, no horizon reaches a level.
static_assert(Horizon::squared_limit_of(PlayerRules::max_view_metres) <
              Layout::gap_metres * Layout::gap_metres);

void add_with_contents(const World& world, EntityId id, Spot spot, std::vector<Veil::Seen>& list) {
  list.push_back({id, spot});
  for (const EntityId item : carried_by(world, id)) add_with_contents(world, item, spot, list);
}

}  // namespace

void Veil::lift(const World& world, EntityId avatar, const Horizon& horizon) {
  before_.swap(shown_);
  shown_.clear();
  const Knowledge known(world, avatar);
  const int level = whereabouts(world, avatar).floor;
  world.resource<Grid>().each_cell(
      horizon.from, horizon.reach(), [&](Spot, const std::vector<Grid::Entry>& entries) {
        for (const auto& [id, spot] : entries) {
          if (id == avatar || (horizon.covers(spot) && known.has(spot.x, spot.y, level) &&
                               on_ground(world, id)->floor == level)) {
            add_with_contents(world, id, spot, shown_);
          }
        }
      });
  std::ranges::sort(shown_, {}, &Seen::id);
  entering_.clear();
  leaving_.clear();
  std::ranges::set_difference(shown_, before_, std::back_inserter(entering_), {}, &Seen::id,
                              &Seen::id);
  std::ranges::set_difference(before_, shown_, std::back_inserter(leaving_), {}, &Seen::id,
                              &Seen::id);
}

bool Veil::shows(EntityId id) const {
  return std::ranges::binary_search(shown_, id, {}, &Seen::id);
}
bool Veil::showed(EntityId id) const {
  return std::ranges::binary_search(before_, id, {}, &Seen::id);
}

int view_metres_on(const World& world, int floor) {
  const int usual = world.resource<PlayerRules>().view_metres;
  const Levels& levels = world.resource<OpenMap>().levels;
  if (!levels.hide(floor)) return usual;
  return std::clamp(static_cast<int>(std::hypot(levels.area.width, levels.area.height)), usual,
                    PlayerRules::max_view_metres);
}

}  // namespace patina
