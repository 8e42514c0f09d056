// Bots use stacks, gear, crafting and trade, in a game that has them.

#include <list>

#include <gtest/gtest.h>

#include "client/bot/bot.hpp"
#include "server/game/trade/trade.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

TEST(ItemBots, WearMergeCraftAndTrade) {
  int trades = 0;
  Scenario game({.packs = {"scavenging"}, .feature = [&](patina::Setup& setup) {
                   setup.world.observe<Traded>([&](World&, auto&) { ++trades; });
                 }});
  std::list<std::pair<Actor*, Bot>> bots;
  for (std::uint64_t number = 0; number < 2; ++number) {
    Actor& actor = game.join("bot", {20 + static_cast<double>(number), 20});
    const EntityId backpack = game.give(actor, "backpack");
    game.give(backpack, "vest");
    game.set(game.give(backpack, "cloth"), "quantity", 20);
    game.give(backpack, "scrap");
    game.give(backpack, "scrap");
    bots.emplace_back(&actor, number);
  }
  ASSERT_EQ(game.count("scrap"), 4);

  bool wore = false;
  bool merged = false;
  bool crafted = false;
  for (int tick = 0; tick < 300 * 30 && (!wore || !merged || !crafted || trades == 0); ++tick) {
    for (auto& [actor, bot] : bots) {
      if (auto request = bot.ask(actor->client)) actor->request(request->verb, request->arguments);
      wore = wore || game.number(*actor, "damage_taken") < 1;
    }
    game.step();
    merged = merged || game.count("scrap") < std::stoi(game.value("total scrap"));
    crafted = game.value("total cloth") != "40";
  }
  EXPECT_TRUE(wore);
  EXPECT_TRUE(merged);
  EXPECT_TRUE(crafted);
  EXPECT_GT(trades, 0);
}

TEST(ScavengingPack, TheRaiderGearsUpAndLeavesTheKeyToTheStrongbox) {
  Scenario game({.packs = {"scavenging"}, .map = "camp"});
  const EntityId raider = game.spawn("raider", {16.5, 12.5});
  game.give(raider, "vest");
  game.run(2s);
  EXPECT_EQ(game.number(raider, "damage_taken"), 0.5);
  EXPECT_EQ(game.count("brass_key"), 0);
  game.set(raider, "health", 0);
  game.step();
  EXPECT_EQ(game.count("brass_key"), 1);
}

}  // namespace
}  // namespace patina
