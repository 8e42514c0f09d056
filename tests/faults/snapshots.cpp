#include "tests/faults/snapshots.hpp"

#include <fmt/format.h>

#include "server/ecs/world.hpp"
#include "server/sim/saving/capture.hpp"

namespace patina {
namespace {

Result<> compare(const World& world, const World& rebuilt, EntityId id) {
  const std::string& type = world.type_of(id).name;
  if (!rebuilt.alive(id)) return fail("a snapshot loses {} {}", type, raw(id));
  const Bundle before = world.bundle(id, Audience::server);
  const Bundle after = rebuilt.bundle(id, Audience::server);
  if (before == after) return {};
  const Bundle changed = differences(before, after);
  std::string fields;
  for (const auto& [key, info] : world.keys().all()) {
    if (changed.find(key) != nullptr)
      fields += fmt::format(", {} from {} to {}", info.name, before.number(key), after.number(key));
  }
  return fail("a snapshot changes {} {}{}", type, raw(id), fields);
}

}  // namespace

Result<> check_snapshot(const Simulation& simulation, SimOptions options) {
  const auto rebuilt =
      Simulation::from_snapshot(std::move(options), to_saved_world(simulation.snapshot().encode()));
  PATINA_TRY(rebuilt);
  const World& world = simulation.world();
  if ((*rebuilt)->world().hash() == world.hash()) return {};
  for (const EntityId id : world.entities().all())
    PATINA_TRY(compare(world, (*rebuilt)->world(), id));
  return fail("a snapshot changes the hash, but no entity that was there");
}

}  // namespace patina
