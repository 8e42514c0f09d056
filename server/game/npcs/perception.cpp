#include "server/game/npcs/perception.hpp"

#include <algorithm>
#include <optional>

#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/senses/senses.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

bool fights(const Brain& brain, TypeId type) {
  return std::ranges::find(brain.enemies, type) != brain.enemies.end();
}

}  // namespace

bool is_hostile(const World& world, EntityId npc, EntityId other) {
  return world.alive(other) && other != npc && !world.has<Away>(other) &&
         fights(*world.part<Brain>(npc), world.entities().type(other)) && !is_dead(world, other) &&
         !are_teammates(world, npc, other);
}

void recall_enemy(Agent& agent) {
  Mind& mind = agent.mind;
  if (mind.enemy == EntityId::none) return;
  const World& world = agent.world;
  if (!is_hostile(world, agent.id, mind.enemy) ||
      world.now() - mind.enemy_seen > agent.brain.memory_ticks ||
      world.resource<OpenMap>().levels.separate(whereabouts(world, mind.enemy).floor,
                                                agent.place.floor)) {
    mind.enemy = EntityId::none;
  }
}

void look_for_enemies(Agent& agent) {
  if (agent.brain.enemies.empty()) return;
  const World& world = agent.world;
  const double sight = sight_of(world, agent.id);
  std::optional<std::pair<double, EntityId>> nearest;
  const Grid& characters = world.resource<Bodies>().discs.grid;
  const auto is_fought = [&](TypeId type) { return fights(agent.brain, type); };
  // Half the distance is a quarter of the ground, and mostly enough. In a crowd, far less is.
  const bool crowded = characters.is_crowded(spot_of(agent.place.at));
  for (int divisor = crowded ? 16 : 2; divisor > 0 && !nearest; divisor /= 2) {
    const double metres = sight / divisor;
    characters.each_near(agent.place.at, metres, is_fought, [&](EntityId id) {
      const Ground& place = *on_ground(world, id);
      const std::pair rank{distance_squared(place.at, agent.place.at), id};
      if ((!nearest || rank < *nearest) && within_range(agent.place, place, metres) &&
          is_hostile(world, agent.id, id) && in_plain_view(world, agent.place, place.at)) {
        nearest = rank;
      }
    });
  }
  if (nearest) notice(agent.mind, nearest->second, world.now());
}

bool sees_enemy(const Agent& agent) {
  if (agent.mind.enemy == EntityId::none) return false;
  const Ground place = whereabouts(agent.world, agent.mind.enemy);
  return within_range(agent.place, place, sight_of(agent.world, agent.id)) &&
         in_plain_view(agent.world, agent.place, place.at);
}

void notice(Mind& mind, EntityId enemy, Tick now) {
  if (mind.enemy == EntityId::none) mind.enemy_noticed = now;
  mind.enemy = enemy;
  mind.enemy_seen = now;
}

}  // namespace patina
