#include "server/ops/world_stats.hpp"

#include "server/game/items/inventory.hpp"
#include "server/persist/saver.hpp"
#include "server/script/mods.hpp"
#include "server/session/server.hpp"

namespace patina {
namespace {

ItemCounts count_items(const World& world) {
  ItemCounts items;
  for (const Type& type : world.types()) {
    if (type.part<Item>() != nullptr) items.ground += world.entities().count(type.id);
  }
  for (const EntityId holder : world.store_of<Inventory>().ids()) {
    const std::size_t held = carried_by(world, holder).size();
    const std::size_t equipped = equipped_by(world, holder) != EntityId::none ? 1 : 0;
    items.ground -= held;
    items.stored += held - equipped;
    items.equipped += equipped;
  }
  return items;
}

}  // namespace

WorldStats count_world(const Simulation& simulation, const Server& server,
                       const EnetTransport& transport, const Saver& saver) {
  const World& world = simulation.world();
  WorldStats world_stats{.entities = world.entities().count(),
                         .items = count_items(world),
                         .reloads = simulation.edition(),
                         .dropped_players = server.dropped(),
                         .joins = server.join_stats(),
                         .deltas = server.losses(),
                         .traffic = transport.traffic(),
                         .socket_errors = transport.socket_errors(),
                         .commits = saver.commits(),
                         .failed_commits = saver.failures()};
  for (const ModReport& mod : report_on_mods(world))
    world_stats.mods.push_back({mod.name, mod.busy, mod.calls, mod.error_count, mod.memory_bytes});
  return world_stats;
}

}  // namespace patina
