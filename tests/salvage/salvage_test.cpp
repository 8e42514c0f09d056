// The second game, played through real clients.

#include <gmock/gmock.h>

#include "server/game/items/inventory.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "server/sim/saving/capture.hpp"
#include "server/sim/sources.hpp"
#include "tests/salvage/scavenger.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Salvage : public testing::Test {
 protected:
  static ScenarioOptions options(const SavedWorld* saved = nullptr) {
    return {.files = {{"pack.toml", "name = 'own'"}},
            .packs = {"salvage"},
            .map = "pumpworks",
            .saved = saved};
  }
  void TearDown() override { EXPECT_EQ(game->script_messages(), ""); }

  Actor& join(const std::string& name) {
    Actor& actor = game->connect({.name = name});
    game->run_until([&] { return actor.client.state() == Client::State::playing; });
    return actor;
  }
  EntityId first(const std::string& type) {
    const std::vector<EntityId> ids = game->world().entities().all();
    return *std::ranges::find(ids, "salvage:" + type,
                              [&](EntityId id) { return game->world().type_of(id).name; });
  }
  Answer use(EntityId player, const std::string& type) {
    game->teleport(player, game->position(first(type)) - Vec2{0, type == "shaft" ? 1.6 : 1});
    return game->ask(fmt::format("request {} interact {}", raw(player), raw(first(type))));
  }
  // With one gold bar, and a second in a worn pack.
  void descend(EntityId player) {
    const EntityId pack = game->give(player, "backpack");
    game->give(pack, "gold");
    game->give(player, "gold");
    game->value(fmt::format("request {} wear {}", raw(player), raw(pack)));
    ASSERT_TRUE(use(player, "shaft").ok);
  }
  bool is_in_camp(EntityId player) { return game->position(player).x < 50; }
  void restart() {
    const SavedWorld saved = to_saved_world(game->simulation().snapshot(false).encode());
    game.emplace(options(&saved));
  }

  std::optional<Scenario> game{std::in_place, options()};
};

TEST_F(Salvage, TwoBotsFollowTheLessonsThroughARoundAndItReplays) {
  EXPECT_THAT(game->simulation().sources().packs,
              ElementsAre("vendors", "quests", "dialogue", "salvage", "own"));
  TempFolder folder;
  const auto recorder =
      Recorder::start(folder.path() / "round.replay", game->simulation(), nullptr).value();
  std::array bots{Scavenger(join("ada")), Scavenger(join("bob"))};
  for (Scavenger& bot : bots) {
    bot.interact("foreman");
    bot.click("I am looking for work.");
    bot.click("I will.");
    bot.wear("lantern");
    bot.wear("backpack");
    bot.interact("shaft");
    bot.interact("supplies");
    bot.take(5);
  }
  bots[0].interact("desk");
  bots[0].take(1);
  bots[0].walk_to("brass_door", 1.2);
  bots[0].interact("brass_door");
  bots[0].interact("footlocker");
  bots[0].take(1);
  for (Scavenger& bot : bots) {
    bot.walk_to("lift", 0.6);
    bot.wait_until_near("foreman");
    bot.interact("foreman");
    bot.click("Here is your scrap.");
    bot.interact("trader");
    bot.click("sell 1 salvage:scrap");
    bot.walk_to("bench", 1.3);
    bot.ask({"craft", {"bandage"}});
    bot.interact("locker");
    bot.put_away("coins");
  }
  for (int tick = 0; tick < 180 * 30 && !std::ranges::all_of(bots, &Scavenger::is_done); ++tick) {
    std::ranges::for_each(bots, &Scavenger::update);
    game->step();
  }
  game->run(1s);
  for (const Scavenger& bot : bots) {
    ASSERT_EQ(bot.steps_left(), 0) << game->value(fmt::format("show {}", raw(EntityId(bot.actor))));
    EXPECT_EQ(game->number(bot.actor, "deaths"), 0);
    EXPECT_FALSE(bot.actor.client.windows().contains("salvage:lesson"));
    EXPECT_TRUE(bot.actor.client.windows().contains("salvage:status"));
  }
  EXPECT_GT(game->number(bots[0].actor, "kills") + game->number(bots[1].actor, "kills"), 0);
  EXPECT_EQ(game->value("total coins"), "44");
  EXPECT_EQ(game->value("get world Round.ends_at"), "0");
  EXPECT_EQ(game->text(first("brass_door"), "locked"), "false");

  const std::string hash = game->value("hash");
  ASSERT_TRUE(recorder->finish());
  const auto playback = Playback::open(folder.path() / "round.replay", {}).value();
  ASSERT_TRUE(playback->run());
  EXPECT_THAT(playback->simulation().command("hash").value().json, HasSubstr(hash));
}

TEST_F(Salvage, WhatFallsBelowLastsWhileSomebodyIsThereAndTheNextRoundIsFresh) {
  Actor& ada = join("ada");
  Actor& bob = join("bob");
  descend(ada);
  ASSERT_TRUE(use(bob, "shaft").ok);
  const int crawlers = game->count("crawler");
  game->set(first("crawler"), "health", 0);
  game->value(fmt::format("set {} locked false", raw(first("vault_door"))));
  const EntityId gold = carried_by(game->world(), ada).front();
  game->set(ada, "health", 0);
  game->run(6s);
  ASSERT_TRUE(is_in_camp(ada));
  ASSERT_TRUE(use(ada, "shaft").ok);
  EXPECT_TRUE(game->world().alive(gold));
  EXPECT_EQ(game->count("crawler"), crawlers - 1);

  for (const EntityId player : {EntityId(ada), EntityId(bob)}) game->set(player, "health", 0);
  game->run(6s);
  ASSERT_TRUE(use(ada, "shaft").ok);
  EXPECT_FALSE(game->world().alive(gold));
  EXPECT_EQ(game->count("backpack"), 0);
  EXPECT_EQ(game->count("crawler"), crawlers);
  EXPECT_EQ(game->count("valve"), 1);
  EXPECT_EQ(game->text(first("vault_door"), "locked"), "true");
}

TEST_F(Salvage, ARoundGoesOnThroughARestartAndLeavingIsNoWayOut) {
  const EntityId ada = join("ada");
  const Actor& leaver = join("bob");
  const KeyPair key = leaver.key;
  const EntityId bob = leaver;
  ASSERT_TRUE(use(bob, "locker").ok);
  const EntityId savings = game->give(bob, "cup");
  game->value(fmt::format("request bob transfer {}", raw(savings)));
  descend(ada);
  descend(bob);
  restart();
  EXPECT_EQ(game->number(ada, "weight"), 13);

  game->value("set world Round.ends_at 40");
  game->run(2s);
  game->connect_as(key, {.name = "bob"});
  game->run(1s);
  EXPECT_TRUE(is_in_camp(bob));
  EXPECT_EQ(game->number(bob, "weight"), 0);
  EXPECT_TRUE(game->world().alive(savings));
}

TEST_F(Salvage, TheAirRunsOutAndThereIsOnlyEnoughForFour) {
  std::vector<EntityId> crew;
  for (const char* name : {"a", "b", "c", "d"}) {
    crew.push_back(join(name));
    ASSERT_TRUE(use(crew.back(), "shaft").ok);
  }
  EXPECT_THAT(use(join("e"), "shaft").json, HasSubstr("only four"));
  game->value("set world Round.ends_at 1");
  game->run(1s);
  for (const EntityId player : crew) EXPECT_EQ(game->number(player, "deaths"), 1);
}

TEST_F(Salvage, NobodyJoinsARoundInItsLastMinute) {
  descend(join("ada"));
  game->value("set world Round.ends_at 1000");
  EXPECT_THAT(use(join("bob"), "shaft").json, HasSubstr("nearly gone"));
}

TEST_F(Salvage, APackFillsByWeightBeforeItFillsByRoom) {
  const EntityId ada = join("ada");
  descend(ada);
  EXPECT_THAT(game->error("give ada gold"), HasSubstr("heavy"));
}

}  // namespace
}  // namespace patina
