#include "server/game/players/players.hpp"

#include <map>

#include "common/text.hpp"
#include "server/game/control/connection_events.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/playable.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

struct Characters {
  std::map<std::string, EntityId, std::less<>> by_identity;
};

void set_present(World& world, EntityId id, bool present) {
  set_away(world, id, !present);
  set_collecting(world, id, present);
  if (present) world.write<Player>(id);
  if (!present) world.remove<Player>(id);
}

// A rebuilt character keeps its identity, unless another has it.
void claim_identity(World& world, const Spawned& spawned) {
  const EntityId id = spawned.id;
  if (!world.has<Away>(id) && !world.has<Player>(id)) world.write<Player>(id);
  auto& characters = world.write_resource<Characters>().by_identity;
  if (characters.emplace(world.get<Identity>(id).key, id).first->second != id)
    world.remove<Identity>(id);
}

void release_identity(World& world, EntityId id) {
  const auto* identity = world.find<Identity>(id);
  if (identity != nullptr && character_of(world, identity->key) == id) {
    world.write_resource<Characters>().by_identity.erase(identity->key);
  }
}

}  // namespace

EntityId character_of(const World& world, std::string_view identity) {
  const auto& characters = world.resource<Characters>().by_identity;
  const auto found = characters.find(identity);
  return found != characters.end() ? found->second : EntityId::none;
}

std::size_t character_count(const World& world) {
  return world.resource<Characters>().by_identity.size();
}

void give_map_team(World& world, EntityId player) {
  if (const std::string& team = world.resource<OpenMap>().team; !team.empty())
    world.write<Team>(player).name = team;
}

Result<EntityId> spawn_player(World& world, std::string name, const Ground& ground) {
  PATINA_TRY(check_new_name(world, name));
  auto player = spawn_at(world, world.resource<PlayerRules>().type, ground);
  PATINA_TRY(player);
  give_name(world, *player, std::move(name));
  world.raise(Arrived{*player});
  give_map_team(world, *player);
  return player;
}

Result<EntityId> join(World& world, std::string_view name, const std::string& identity) {
  if (const EntityId known = character_of(world, identity); known != EntityId::none) {
    if (world.has<Away>(known)) world.raise(Arrived{known, true});
    set_present(world, known, true);
    world.raise(Connected{known});
    return known;
  }
  PATINA_TRY(check_name(name));
  auto& characters = world.write_resource<Characters>().by_identity;
  if (characters.size() >= PlayerRules::max_characters) {
    return fail("the world has no room for new players: it holds {} characters", characters.size());
  }
  auto player = spawn_player(world, free_name(world, name), pick_start(world));
  if (player) world.raise(Connected{*player, true});
  if (player && !identity.empty()) {
    world.write<Identity>(*player).key = identity;
    characters.emplace(identity, *player);
  }
  return player;
}

void leave(World& world, EntityId player) {
  if (!world.has<Identity>(player)) return world.despawn(player);
  set_present(world, player, false);
}

void disconnect(World& world, EntityId player) {
  for (const auto delays : world.resource<LeaveDelays>().checks) {
    if (delays(world, player)) return;
  }
  leave(world, player);
}

void add_players(Setup& setup) {
  setup.world.add_resource<LeaveDelays>();
  setup.world.declare<Player>();
  setup.world.declare<Identity>(has_part<Playable>);
  setup.world.only_on<Away>(has_part<Playable>);
  setup.world.add_resource<Characters>();
  setup.world.observe<Spawned, Away>(
      [](World& world, auto& event) { set_present(world, event.id, false); });
  setup.world.observe<Spawned, Identity>(claim_identity);
  setup.world.before_despawn(release_identity);
  auto& rules = setup.world.add_resource<PlayerRules>();
  const Reader player = setup.content.game()["player"];
  const auto type_number = player.reference(setup.content.directory("type"));
  if (type_number && setup.content.all("type")[*type_number].section != "character")
    player.reject("must be a character");
  setup.each_type("character", [&](Type& type, const Reader& reader) {
    type.parts.emplace<Playable>();
    const int view_metres = reader["view"].whole(1, PlayerRules::max_view_metres, 32);
    if (raw(type.id) != type_number) return;
    rules = {type.id, view_metres};
    setup.world.starts_with(type, Player{});
  });
}

}  // namespace patina
