// What docs/embedding.md promises a game about Bundle keys.

#include <gmock/gmock.h>

#include "server/game/setup.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

TEST(Keys, ThoseFrom256AreLeftToGames) {
  Scenario game;
  const auto next = game.world().keys().all().lower_bound(Key{256});
  EXPECT_EQ(raw(next->first), KeyTable::first_named_by_content) << next->second.name;
}

struct Clash {
  int first = 0;
  int second = 0;
  int third = 0;

  static Fields fields() {
    return {field<&Clash::first>(9, "mana"), field<&Clash::second>(300, "loaded"),
            field<&Clash::third>(512, "beyond")};
  }
};

TEST(Keys, OneThatIsTakenTwiceStopsTheStartAndBothAreNamed) {
  const auto clash = [](patina::Setup& setup) { setup.world.declare<Clash>(); };
  EXPECT_EQ(Simulation::create({.features = {clash}}).error(),
            "the key 9 is taken by both 'health' and 'mana'\n"
            "the name 'loaded' is taken by both the keys 1 and 300\n"
            "the field 'beyond' has the key 512: give one from 256 to 511");
}

}  // namespace
}  // namespace patina
