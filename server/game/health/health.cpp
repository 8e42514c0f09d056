#include "server/game/health/health.hpp"

#include "server/game/properties.hpp"

namespace patina {

void add_health(Setup& setup) {
  setup.world.declare<Health>();
  setup.each_part("health", [&](Type& type, const Reader& reader) {
    const double max = reader["max"].number({0.001, 1e9});
    setup.world.starts_with(type, Health{max, max});
  });
  add_property(setup.world, "health",
               number_property<&Health::now>([](const World& world, EntityId id) {
                 return Range{0, world.get<Health>(id).max};
               }));
}

}  // namespace patina
