// The fixture for weapons and supplies: ada at (10, 10), who faces east, and dummies as targets.
#pragma once

#include <utility>

#include <gtest/gtest.h>

#include "tests/support/scenario.hpp"

namespace patina {

class CombatFixture : public testing::Test {
 protected:
  explicit CombatFixture(ScenarioOptions options) : game(std::move(options)) {}

  EntityId dummy(Vec2 at, int floor = 0) { return game.spawn("player", at, floor); }
  double health(EntityId id) { return game.number(id, "health"); }
  void use(Time then = 1s) {
    ada.use();
    game.run(then);
  }

  Scenario game;
  Actor& ada = game.join("ada", {10, 10});
};

}  // namespace patina
