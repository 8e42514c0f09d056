#include "server/mechanics/pouch/pouch.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/items/loose_goods.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

std::string key_name(const Definition& projectile) { return "pouch." + projectile.name; }

Property rounds_property(Key key) {
  return {
      [key](const World& world, EntityId id) -> std::optional<Value> {
        if (world.part<Capacity>(id) == nullptr) return std::nullopt;
        return std::int64_t{rounds_in_pouch(world, id, key)};
      },
      [key](World& world, EntityId id, const Value& value) {
        return number_in(value, {0, Pouch::max_rounds}).and_then([&](double rounds) -> Result<> {
          if (!pouch_takes(world, id, key, static_cast<int>(rounds))) {
            return fail("a pouch holds {} kinds of round", Pouch::max_kinds);
          }
          set_rounds_in_pouch(world, id, key, static_cast<int>(rounds));
          return {};
        });
      }};
}

std::int64_t count_rounds(const World& world, EntityId owner) {
  std::int64_t rounds = 0;
  if (const auto* pouch = world.find<Pouch>(owner)) {
    for (const auto& [key, count] : pouch->values.entries())
      rounds += std::get<std::int64_t>(count);
  }
  return rounds;
}

}  // namespace

Key pouch_key(Setup& setup, std::size_t projectile) {
  const std::string name = key_name(setup.content.all("projectile")[projectile]);
  return setup.world.keys().find(name).value_or(Key::none);
}

int rounds_in_pouch(const Scope& scope, EntityId owner, Key key) {
  const auto* pouch = scope.find<Pouch>(owner);
  return pouch != nullptr ? static_cast<int>(pouch->values.get<std::int64_t>(key)) : 0;
}

bool pouch_takes(const Scope& scope, EntityId owner, Key key, int rounds) {
  const auto* pouch = scope.find<Pouch>(owner);
  return rounds <= Pouch::max_rounds &&
         (rounds == 0 || pouch == nullptr || pouch->values.find(key) != nullptr ||
          pouch->values.entries().size() < Pouch::max_kinds);
}

void set_rounds_in_pouch(Scope& scope, EntityId owner, Key key, int rounds) {
  if (rounds == rounds_in_pouch(scope, owner, key)) return;
  Bundle& values = scope.write<Pouch>(owner).values;
  if (rounds > 0) values.set(key, std::int64_t{rounds});
  if (rounds == 0) values.erase(key);
}

void add_pouch(Setup& setup) {
  setup.world.declare<Pouch>();
  std::vector<Counter> counters;
  for (const Definition& projectile : setup.content.all("projectile")) {
    const auto key = setup.world.add_key<Pouch>(key_name(projectile), std::int64_t{0},
                                                Range{0, Pouch::max_rounds});
    if (!key) {
      setup.content.read(projectile).reject(key.error());
      continue;
    }
    add_property(setup.world, key_name(projectile), rounds_property(*key));
    counters.push_back({*key, projectile.id()});
  }
  setup.catalog.counters.insert(setup.catalog.counters.begin(), counters.begin(), counters.end());
  setup.world.write_resource<LooseGoods>().kinds.push_back(
      {"rounds", count_rounds, [](World& world, EntityId owner) { world.remove<Pouch>(owner); }});
}

}  // namespace patina
