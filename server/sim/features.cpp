#include "server/sim/features.hpp"

#include "server/game/actions/actions.hpp"
#include "server/game/attendance/attendance.hpp"
#include "server/game/chat/chat.hpp"
#include "server/game/chests/chests.hpp"
#include "server/game/control/control.hpp"
#include "server/game/crafting/crafting.hpp"
#include "server/game/effects/effects.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/gear/gear.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/health/health.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/interaction/object_verbs.hpp"
#include "server/game/item_verbs/item_verbs.hpp"
#include "server/game/items/items.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/locks/locks.hpp"
#include "server/game/looks/looks.hpp"
#include "server/game/loot/loot.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/npc_items/npc_items.hpp"
#include "server/game/npcs/npcs.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/rebalancing/rebalancing.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/senses/senses.hpp"
#include "server/game/smart_objects/smart_objects.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/templates/templates.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/transaction.hpp"
#include "server/game/travel/travel.hpp"
#include "server/game/use/use.hpp"
#include "server/game/walking/walking.hpp"
#include "server/game/windows/windows.hpp"
#include "server/mechanics/combat/combat.hpp"
#include "server/mechanics/combat/lingering.hpp"
#include "server/mechanics/debris/debris.hpp"
#include "server/mechanics/dispensers/dispensers.hpp"
#include "server/mechanics/doors/doors.hpp"
#include "server/mechanics/explosives/explosives.hpp"
#include "server/mechanics/fixtures/fixtures.hpp"
#include "server/mechanics/guns/guns.hpp"
#include "server/mechanics/litter/litter.hpp"
#include "server/mechanics/melee/melee.hpp"
#include "server/mechanics/npc_combat/npc_combat.hpp"
#include "server/mechanics/own_colors/own_colors.hpp"
#include "server/mechanics/pouch/pouch.hpp"
#include "server/mechanics/projectiles/projectiles.hpp"
#include "server/mechanics/protection/protection.hpp"
#include "server/mechanics/respawn/respawn.hpp"
#include "server/mechanics/runs/runs.hpp"
#include "server/mechanics/rust/rust.hpp"
#include "server/mechanics/supplies/supplies.hpp"
#include "server/mechanics/throwing/throwing.hpp"
#include "server/mechanics/torches/torches.hpp"
#include "server/script/mods.hpp"

namespace patina {

Sections content_sections() {
  return {{"item", "type"},
          {"character", "type"},
          {"object", "type"},
          {"condition", "condition"},
          {"model", "model"},
          {"projectile", "projectile"},
          {"map", "map"},
          {"tile", "tile"},
          {"mood", "mood"},
          {"tree", "tree"},
          {"query", "query"},
          {"sound", "sound"},
          {"animation", "animation"},
          {"loot", "loot"},
          {"rarity", "rarity"},
          {"affix", "affix"},
          {"recipe", "recipe"},
          {"action", "action"},
          {"cue", "cue"},
          {"theme", "theme"},
          {"translation", "translation"}};
}

// Each may use those above it.
void add_features(Setup& setup, const SimOptions& options, std::vector<std::string> commands) {
  add_space(setup);

  add_names(setup);
  add_stats(setup);
  add_control(setup);
  add_verbs(setup);
  add_walking(setup);
  add_items(setup);
  add_ledger(setup);
  add_health(setup);
  add_hands(setup);
  add_gear(setup);
  add_transactions(setup);
  add_use(setup);
  add_pickups(setup);
  add_interaction(setup);
  add_locks(setup);
  add_loot(setup);
  add_windows(setup);
  add_senses(setup);
  add_templates(setup);
  add_maps(setup);
  add_game_effects(setup);
  add_object_verbs(setup);
  add_chat(setup);
  add_respawn(setup);
  add_pouch(setup);
  add_rust(setup);
  add_projectiles(setup);
  add_throwing(setup);
  add_guns(setup);
  add_melee(setup);
  add_explosives(setup);
  add_supplies(setup);
  add_doors(setup);
  add_requests(setup);
  add_chests(setup);
  add_item_verbs(setup);
  add_debris(setup);
  add_dispensers(setup);
  add_litter(setup);
  add_fixtures(setup);
  add_players(setup);
  add_own_colors(setup);
  add_combat(setup);
  add_lingering(setup);
  add_protection(setup);
  add_torches(setup);
  add_exploring(setup);
  add_attendance(setup);
  add_travel(setup);
  add_runs(setup);
  add_smart_objects(setup);
  add_crafting(setup);
  add_trade(setup);
  add_npcs(setup);
  add_npc_items(setup);
  add_npc_combat(setup);
  add_actions(setup);
  for (const auto& add_own : options.features) add_own(setup);
  add_rebalancing(setup);
  add_mods(setup, std::move(commands));
  add_looks(setup);
}

}  // namespace patina
