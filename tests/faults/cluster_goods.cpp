#include "tests/faults/cluster_goods.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/players/players.hpp"

namespace patina {
namespace {

bool is_a(const World& world, EntityId id, std::string_view type) {
  return world.type_of(id).name == type;
}

bool is_gem_or_nail(const World& world, EntityId id) {
  return is_a(world, id, "own:gem") || is_a(world, id, "own:nail");
}

// A character that a bug has lost is made anew without one, which the totals will show.
EntityId bag_of(const World& world, EntityId player) {
  for (const EntityId item : carried_by(world, player)) {
    if (is_a(world, item, "own:backpack")) return item;
  }
  return player;
}

}  // namespace

void give_goods(SimulatedWorld& world, EntityId player, std::size_t number) {
  const std::string bag = world.value(fmt::format("give {} backpack", raw(player)));
  world.value(fmt::format("request {} wear {}", raw(player), bag));
  for (int gem = 0; gem < gems_per_player; ++gem)
    world.value(
        fmt::format("set {} label g{}-{}", world.value("give " + bag + " gem"), number, gem));
  for (int given = 0; given < nails_per_player; given += 20)
    world.value("set " + world.value("give " + bag + " nail") + " quantity 20");
}

void shuffle_goods(SimulatedWorld& simulated, Random& random) {
  const World& world = simulated.world();
  const std::vector<EntityId> players = world.all_with<Player>();
  std::vector<EntityId> goods = world.entities().all();
  std::erase_if(goods,
                [&](EntityId id) { return !is_gem_or_nail(world, id) || is_away(world, id); });
  if (players.empty() || goods.empty()) return;
  const auto any_of = [&](const std::vector<EntityId>& ids) {
    return ids[random.below(ids.size())];
  };
  const auto request = [&](EntityId who, const std::string& words) {
    return simulated.simulation().command(fmt::format("request {} {}", raw(who), words))->ok;
  };
  const EntityId item = any_of(goods);
  const auto fetch = [&](EntityId who) {
    const Vec2 at = whereabouts(world, item).at;
    simulated.value(fmt::format("teleport {} {} {}", raw(who), at.x, at.y));
    return request(who, fmt::format("move {} {}", raw(item), raw(bag_of(world, who))));
  };

  const EntityId holder = root_holder_of(world, item);
  const std::uint64_t choice = random.below(5);
  if (holder == item) {
    fetch(any_of(players));
  } else if (choice == 0) {
    request(holder, fmt::format("split {} {}", raw(item), 1 + random.below(10)));
  } else if (choice == 1) {
    request(holder, fmt::format("merge {} {}", raw(item), raw(any_of(goods))));
  } else if (request(holder, fmt::format("drop {}", raw(item))) &&
             (choice > 2 || simulated.plan.cluster.is_transient) && !fetch(any_of(players))) {
    fetch(holder);
  }
}

Result<> check_none_twice(std::span<const World* const> worlds) {
  std::vector<std::string> names;
  for (const World* world : worlds) {
    for (const EntityId id : world->store_named("own_label")->ids())
      names.push_back(label_of(*world, id));
    for (const EntityId id : world->store_of<Identity>().ids())
      names.emplace_back(world->get<Identity>(id).key);
  }
  std::ranges::sort(names);
  const auto twin = std::ranges::adjacent_find(names);
  return twin == names.end() ? Result<>() : fail("{} exists twice", *twin);
}

Result<> check_all_there(std::span<const World* const> worlds, std::size_t players) {
  PATINA_TRY(check_none_twice(worlds));
  for (const auto& [type, each] :
       {std::pair{"base:player", 1}, std::pair{"own:gem", gems_per_player},
        std::pair{"own:nail", nails_per_player}}) {
    int total = 0;
    for (const World* world : worlds) {
      for (const EntityId id : world->entities().all())
        total += is_a(*world, id, type) ? quantity_of(*world, id) : 0;
    }
    if (const int wanted = each * static_cast<int>(players); total != wanted)
      return fail("there are {} of {}, where there should be {}", total, type, wanted);
  }
  return {};
}

}  // namespace patina
