#include "tests/bench/resupplier.hpp"

#include <algorithm>

#include "server/ecs/world.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/space/space.hpp"
#include "server/mechanics/guns/guns.hpp"

namespace patina {
namespace {

// To look at every entity once. A little in each tick, so that no tick gets a heap of changes.
constexpr double round_seconds = 5;

}  // namespace

Resupplier::Resupplier(const Workload& workload, const World& world) : arena_(workload) {
  const auto types = world.types();
  for (const Litter& kind : litter) {
    const TypeId type =
        std::ranges::find(types, fmt::format("base:{}", kind.type), &Type::name)->id;
    stocks_.push_back({kind.type, type, world.entities().count(type)});
  }
}

Result<> Resupplier::restock(Simulation& simulation) {
  PATINA_TRY(clear_empty_guns(simulation));
  for (const auto& [name, type, count] : stocks_) {
    for (; simulation.world().entities().count(type) < count; ++restocked_)
      PATINA_TRY(spawn(simulation, name, arena_.anywhere(random_)));
  }
  return {};
}

Result<> Resupplier::clear_empty_guns(Simulation& simulation) {
  const World& world = simulation.world();
  const std::uint32_t places = world.entities().indexes();
  for (Ticks left = places / simulation.rate().ticks(round_seconds); left >= 0; --left) {
    next_place_ = (next_place_ + 1) % places;
    const EntityId id = world.entities().at(next_place_);
    if (id == EntityId::none || on_ground(world, id) == nullptr) continue;
    const auto* rounds = world.find<Rounds>(id);
    if (world.part<Item>(id) == nullptr || rounds == nullptr || rounds->loaded + rounds->spare > 0)
      continue;
    PATINA_TRY(command(simulation, fmt::format("despawn {}", raw(id))));
  }
  return {};
}

}  // namespace patina
