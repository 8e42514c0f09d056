// Every type of the shipped content goes through the life of an entity.

#include <gtest/gtest.h>

#include "server/game/items/moves.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

TEST(Sweep, EveryTypeIsSpawnedMovedThroughEveryLocationUsedAndRemoved) {
  const auto types = Scenario().world().resource<Catalog>().types.size();
  ASSERT_GT(types, 20);
  for (std::size_t number = 0; number < types; ++number) {
    Scenario game;
    auto& ada = game.join("ada", {10, 10});
    World& world = game.world();
    const Type& type = world.types()[number];
    SCOPED_TRACE(type.name);
    const auto id = game.spawn(type.name, {20, 10});
    game.run(6s);
    EXPECT_EQ(ada.look_of(id).name, type.name);
    EXPECT_EQ(ada.look_of(id).ground.empty(), type.name == "base:slot");
    EXPECT_TRUE(game.ask(fmt::format("show {}", raw(id))).ok);

    if (type.part<Item>() != nullptr) {
      const auto chest = game.spawn("chest", {10, 15});
      const Bundle before = world.bundle(id, Audience::everyone);
      for (const Location& to : std::vector<Location>{Stored{{chest, 0}}, Stored{{ada, 1}},
                                                      Ground{{30, 10}, 1}, Equipped{{ada, 2}}}) {
        ASSERT_TRUE(move_item(world, {id, to}));
        game.step();
        const bool is_shut_in = game.holder(id) == chest;
        ASSERT_EQ(ada.sees(id), !is_shut_in);
        if (is_shut_in) continue;
        EXPECT_EQ(ada.view_of(id).location, to);
        EXPECT_EQ(ada.view_of(id).state, before);
      }
      ada.use();
      game.step();
      EXPECT_EQ(ada.cues.size(), ada.client.catalog().type(type.id).use ? 1 : 0);
      ada.press(Button::drop);
      game.run(500ms);
      ada.release(Button::drop);
    } else {
      game.teleport(ada, {19, 10});
      ada.interact();
    }
    game.run(10s);
    if (world.alive(id)) game.despawn(id);
    game.step();
    EXPECT_TRUE(game.in_sync(ada));
  }
}

}  // namespace
}  // namespace patina
