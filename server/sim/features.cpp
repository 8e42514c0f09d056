#include "server/sim/features.hpp"

#include "server/game/control/control.hpp"
#include "server/game/guns/guns.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/items.hpp"
#include "server/game/looks/looks.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/pouch/pouch.hpp"
#include "server/game/rust/rust.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/use.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {

Sections content_sections() {
  return {{"item", "type"},   {"character", "type"},
          {"object", "type"}, {"condition", "condition"},
          {"model", "model"}, {"projectile", "projectile"},
          {"map", "map"}};
}

// Each may use those above it.
void add_features(Setup& setup, const SimOptions& options) {
  add_space(setup);
  add_maps(setup);
  add_names(setup);
  add_stats(setup);
  add_control(setup);
  add_walking(setup);
  add_health(setup);
  add_items(setup);
  add_hands(setup);
  add_use(setup);
  add_pickups(setup);
  add_pouch(setup);
  add_rust(setup);
  add_guns(setup);
  add_players(setup);
  for (const auto& add_own : options.features) add_own(setup);
  add_looks(setup);
}

}  // namespace patina
