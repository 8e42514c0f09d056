#include "server/game/outcomes/outcomes.hpp"

#include "common/text.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"
#include "server/game/vocabulary.hpp"

namespace patina {
namespace {

using OutcomeWords = Vocabulary<std::function<Outcome(const Reader&)>>;

Outcome read_heal(const Reader& reader) {
  const double amount = reader.number({-Health::amounts.max, Health::amounts.max});
  return [amount](World& world, EntityId user, EntityId) {
    if (amount > 0) heal(world, user, amount);
    if (amount < 0) harm(world, user, {-amount, DamageType::blast});
  };
}

Outcome read_reveal_map(const Reader& reader) {
  if (!reader.flag(false)) return {};
  return [](World& world, EntityId user, EntityId) {
    reveal_floor(world, user, whereabouts(world, user).floor);
  };
}

}  // namespace

void declare_outcome(Setup& setup, std::string name, std::function<Outcome(const Reader&)> read) {
  setup.world.write_resource<OutcomeWords>().add(std::move(name), std::move(read));
}

void read_outcomes(Setup& setup, const Reader& table, Outcomes& outcomes) {
  setup.finally([&words = setup.world.resource<OutcomeWords>(), table, &outcomes] {
    for (const auto& [name, reader] : table.members()) {
      if (!reader) continue;
      const auto* read = words.find(name);
      if (read == nullptr) {
        reader.skip(fmt::format("the unknown effect '{}' is left out{}", name, words.hint(name)));
      } else if (Outcome outcome = (*read)(reader)) {
        outcomes.push_back(std::move(outcome));
      }
    }
  });
}

void bring_about(World& world, const Outcomes& outcomes, EntityId user, EntityId source) {
  for (const Outcome& outcome : outcomes) {
    if (world.alive(user)) outcome(world, user, source);
  }
}

void add_outcomes(Setup& setup) {
  setup.world.add_resource<OutcomeWords>();
  declare_outcome(setup, "heal", read_heal);
  declare_outcome(setup, "reveal_map", read_reveal_map);
}

}  // namespace patina
