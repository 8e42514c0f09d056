// What a client is shown of litter, and of a fixture that comes back.

#include <gtest/gtest.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

bool was_shown(const Actor& actor, std::string_view name) {
  const Catalog& catalog = actor.client.catalog();
  return std::ranges::any_of(actor.cues, [&](const Cue& cue) {
    return cue.kind == catalog.key(name) &&
           catalog.type(cue.type).effect(cue.kind)->puff.radius > 0;
  });
}

TEST(Litter, EvenARustyGunChangesColourBeforeItGoesWithAPuff) {
  Scenario game({.content = R"(
    [patch.map.empty]
    litter = { after = 10, warning = 2, condition = "crumbling" }
    fixtures = { return_after = 10 }
    spawns = [{ type = "magnum_pad", at = [10, 10] }, { type = "table", at = [20, 20] }])"});
  auto& ada = game.join("ada", {10, 10});
  game.run(1s);
  const EntityId gun = ada.items_of(ada).at(0);
  game.teleport(ada, {15, 15});
  game.teleport(gun, {15, 10});
  game.value("set 2 health 0");
  game.run(7s);
  EXPECT_EQ(ada.tint_of(gun), (Color{115, 56, 20}));
  game.run(2s);
  EXPECT_EQ(ada.tint_of(gun), (Color{200, 96, 30}));
  EXPECT_FALSE(was_shown(ada, "rust_away") || was_shown(ada, "come_back"));
  game.run(2s);
  EXPECT_FALSE(ada.sees(gun));
  EXPECT_TRUE(was_shown(ada, "rust_away") && was_shown(ada, "come_back"));
  EXPECT_TRUE(game.in_sync(ada));
}

}  // namespace
}  // namespace patina
