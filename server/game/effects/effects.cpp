#include "server/game/effects/effects.hpp"

#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/vocabulary.hpp"

namespace patina {
namespace {

using GameEffectWords = Vocabulary<std::function<GameEffect(const Reader&)>>;

GameEffect read_heal(const Reader& reader) {
  const double amount = reader.number({-Health::amounts.max, Health::amounts.max});
  return [amount](World& world, EntityId user, EntityId) {
    if (amount > 0) heal(world, user, amount);
    if (amount < 0) harm(world, user, {-amount, DamageType::blast});
  };
}

GameEffect read_reveal_map(const Reader& reader) {
  if (!reader.flag(false)) return {};
  return [](World& world, EntityId user, EntityId) {
    reveal_floor(world, user, whereabouts(world, user).floor);
  };
}

GameEffect read_condition_effect(const World& declared, const Reader& name, bool on) {
  auto key = find_condition(declared, name.pack() + ":" + name.text());
  if (!key) key = find_condition(declared, name.text());
  if (!key) name.reject(key.error());
  return [key = key.value_or(Key::none), on](World& world, EntityId user, EntityId) {
    std::ignore = set_condition(world, user, key, on);
  };
}

}  // namespace

void declare_game_effect(Setup& setup, std::string name,
                         std::function<GameEffect(const Reader&)> read) {
  setup.world.write_resource<GameEffectWords>().add(std::move(name), std::move(read));
}

void read_game_effects(Setup& setup, const Reader& table, GameEffects& effects) {
  setup.finally([&words = setup.world.resource<GameEffectWords>(), table, &effects] {
    for (const auto& [name, reader] : table.members()) {
      if (!reader) continue;
      const auto* read = words.find(name);
      if (read == nullptr) {
        reader.skip(fmt::format("the unknown effect '{}' is left out{}", name, words.hint(name)));
      } else if (GameEffect effect = (*read)(reader)) {
        effects.push_back(std::move(effect));
      }
    }
  });
}

void bring_about(World& world, const GameEffects& effects, EntityId user, EntityId source) {
  for (const GameEffect& effect : effects) {
    if (world.alive(user)) effect(world, user, source);
  }
}

void add_game_effects(Setup& setup) {
  setup.world.add_resource<GameEffectWords>();
  declare_game_effect(setup, "heal", read_heal);
  declare_game_effect(setup, "reveal_map", read_reveal_map);
  for (const bool on : {true, false}) {
    declare_game_effect(setup, on ? "condition" : "cure",
                        [&world = setup.world, on](const Reader& name) {
                          return read_condition_effect(world, name, on);
                        });
  }
}

}  // namespace patina
