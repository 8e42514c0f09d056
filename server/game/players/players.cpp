#include "server/game/players/players.hpp"

#include "common/text.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/space/space.hpp"

namespace patina {

Result<EntityId> spawn_player(World& world, std::string name, const Ground& ground) {
  PATINA_TRY(check_new_name(world, name));
  auto player = spawn_at(world, world.resource<PlayerRules>().type, ground);
  PATINA_TRY(player);
  give_name(world, *player, std::move(name));
  world.raise(Arrived{*player});
  if (const std::string& team = world.resource<OpenMap>().team; !team.empty()) {
    world.write<Team>(*player).name = team;
  }
  return player;
}

Result<EntityId> join(World& world, std::string_view name) {
  PATINA_TRY(check_name(name));
  return spawn_player(world, free_name(world, name), pick_start(world));
}

void add_players(Setup& setup) {
  setup.world.declare<Player>();
  auto& rules = setup.world.add_resource<PlayerRules>();
  setup.each_type("character", [&](Type& type, const Reader& reader) {
    const int view_metres = reader["view"].whole(1, PlayerRules::max_view_metres, 32);
    if (type.name != "base:player") return;
    rules = {type.id, view_metres};
    setup.world.starts_with(type, Player{});
  });
}

}  // namespace patina
