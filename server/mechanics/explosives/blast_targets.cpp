#include "server/mechanics/explosives/blast_targets.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "server/game/health/health.hpp"
#include "server/game/health/targets.hpp"

namespace patina {
namespace {

// A resource. It lasts for the timers of one tick, in which nobody walks.
struct Bystanders {
  Tick tick = Tick::never;
  // By floor, tile and radius: the characters that were alive there, by rising id.
  std::map<std::tuple<int, int, int, double>, std::vector<EntityId>> found;
};

std::vector<EntityId>& characters_near(World& world, const Ground& centre, double radius) {
  auto& bystanders = world.write_resource<Bystanders>();
  if (bystanders.tick != world.now()) bystanders = {world.now(), {}};
  const Spot tile = spot_of(centre.at);
  const auto [kept, is_new] = bystanders.found.try_emplace({centre.floor, tile.x, tile.y, radius});
  if (!is_new) return kept->second;
  std::vector<Outline> bodies;
  find_targets(world, {{tile.x + 0.5, tile.y + 0.5}, centre.floor}, radius + 0.5, 0, bodies);
  for (const Outline& body : bodies) {
    if (body.round) kept->second.push_back(body.id);
  }
  return kept->second;
}

}  // namespace

void find_blast_targets(World& world, const Ground& centre, double radius,
                        std::vector<Outline>& targets, std::vector<Outline>& walls) {
  std::vector<EntityId>& characters = characters_near(world, centre, radius);
  std::erase_if(characters, [&](EntityId id) {
    const Ground* place = on_ground(world, id);
    return place == nullptr || place->floor != centre.floor || is_dead(world, id);
  });
  targets.clear();
  walls.clear();
  for (const EntityId id : characters) targets.push_back(outline_of(world, id));
  const Surroundings near(world, centre.at, radius);
  for (const Outline& box : near.terrain().obstacles) {
    if (box.floor != centre.floor) continue;
    targets.push_back(box);
    if (world.part<Body>(box.id)->wall) walls.push_back(box);
  }
  std::ranges::inplace_merge(targets, targets.begin() + std::ssize(characters), {}, &Outline::id);
}

void add_blast_targets(Setup& setup) {
  setup.world.add_resource<Bystanders>();
  const auto search_anew = [](World& world, const auto& event) {
    const auto* body = world.part<Body>(event.id);
    if (body != nullptr && body->round) world.write_resource<Bystanders>().found.clear();
  };
  setup.world.observe<Spawned>(search_anew);
  setup.world.observe<Teleported>(search_anew);
}

}  // namespace patina
