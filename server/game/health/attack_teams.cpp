#include "server/game/health/attack_teams.hpp"

#include <map>

#include "server/game/health/health.hpp"

namespace patina {
namespace {

// A resource. Like bullets in flight, it is saved as a keepsake and shows in a tick's hash only by
// what it does.
struct ItemTeams {
  std::map<std::pair<EntityId, ItemAttack>, TeamId> teams;
};

struct KeptTeam {
  EntityId item{};
  ItemAttack attack{};
  TeamId team{};

  static Fields fields() {
    return {field<&KeptTeam::item>(1, "item"), field<&KeptTeam::attack>(2, "attack"),
            field<&KeptTeam::team>(3, "team")};
  }
};

std::vector<Bundle> pack_all(const World& world) {
  const Fields fields = KeptTeam::fields();
  std::vector<Bundle> bundles;
  for (const auto& [key, team] : world.resource<ItemTeams>().teams) {
    const KeptTeam kept{key.first, key.second, team};
    pack_fields(fields, &kept, Audience::server, bundles.emplace_back());
  }
  return bundles;
}

void unpack_all(World& world, const std::vector<Bundle>& bundles) {
  const Fields fields = KeptTeam::fields();
  for (const Bundle& bundle : bundles) {
    KeptTeam kept;
    unpack_fields(fields, bundle, &kept);
    if (world.alive(kept.item) && kept.attack <= ItemAttack::fuse)
      world.write_resource<ItemTeams>().teams[{kept.item, kept.attack}] = kept.team;
  }
}

}  // namespace

TeamId team_of(const Scope& scope, EntityId id) {
  const auto* team = scope.find<Team>(id);
  if (team == nullptr || team->name.empty()) return TeamId::none;
  return static_cast<TeamId>(mix(1, team->name) | 1U);
}

bool is_spared(const Scope& scope, EntityId victim, EntityId attacker, TeamId team) {
  return team != TeamId::none && victim != attacker && team_of(scope, victim) == team;
}

void begin_item_attack(World& world, EntityId item, ItemAttack attack, EntityId attacker) {
  end_item_attack(world, item, attack);
  if (const TeamId team = team_of(world, attacker); team != TeamId::none)
    world.write_resource<ItemTeams>().teams[{item, attack}] = team;
}

void end_item_attack(World& world, EntityId item, ItemAttack attack) {
  world.write_resource<ItemTeams>().teams.erase({item, attack});
}

TeamId team_of(const Scope& scope, EntityId item, ItemAttack attack) {
  const auto& teams = scope.resource<ItemTeams>().teams;
  const auto found = teams.find({item, attack});
  return found != teams.end() ? found->second : TeamId::none;
}

void add_attack_teams(Setup& setup) {
  World& world = setup.world;
  world.add_resource<ItemTeams>();
  world.write_resource<Keepsakes>().push_back({"item_teams", pack_all, unpack_all});
  world.before_despawn([](World& changed, EntityId id) {
    end_item_attack(changed, id, ItemAttack::flight);
    end_item_attack(changed, id, ItemAttack::fuse);
  });
}

}  // namespace patina
