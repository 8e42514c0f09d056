// What the interact key works, and what a player is told of that.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

class Facing : public testing::Test {
 protected:
  Facing() { ada.client.ask_for_prompts(); }

  void fill_slots() {
    for (int slot = 0; slot < 3; ++slot) game.give(ada, "magnum");
  }
  // In brackets, if a press would do nothing.
  std::string prompt_facing(double degrees) {
    ada.aim(degrees);
    game.step(4);
    const Prompt& prompt = ada.client.prompt();
    return prompt.possible || prompt.text.empty() ? prompt.text : "(" + prompt.text + ")";
  }
  void press() {
    ada.interact();
    game.step();
  }

  Scenario game;
  Actor& ada = game.join("ada", {10.5, 9.9});
};

TEST_F(Facing, ADoorAheadComesBeforeANearerItemBehind) {
  const auto door = game.spawn("door", {10.5, 10.5});
  fill_slots();
  const auto knife = game.spawn("knife", {10.5, 9.7});
  EXPECT_EQ(prompt_facing(90), "open door");
  press();
  EXPECT_EQ(game.text(door, "open"), "true");
  EXPECT_EQ(game.location(knife), "ground");
  EXPECT_EQ(prompt_facing(90), "close door");

  EXPECT_EQ(prompt_facing(270), "swap Magnum for Knife");
  press();
  EXPECT_EQ(game.location(knife), "equipped");
  EXPECT_EQ(game.text(door, "open"), "true");
}

TEST_F(Facing, WhatASwapPutsDownDoesNotHideTheDoor) {
  const auto door = game.spawn("door", {10.5, 10.9});
  fill_slots();
  game.spawn("knife", {10.5, 10.4});
  EXPECT_EQ(prompt_facing(90), "swap Magnum for Knife");
  press();
  press();
  EXPECT_EQ(game.text(door, "open"), "true");
}

TEST_F(Facing, EachKindOfThingAroundOneIsChosenByTurningToIt) {
  game.spawn("chest", {11.6, 9.9});
  game.spawn("ammo_crate", {9.4, 9.9});
  game.spawn("plank", {10.5, 10.5});
  game.spawn("turret", {10.5, 9.1});
  EXPECT_EQ(prompt_facing(90), "take Plank");
  EXPECT_EQ(prompt_facing(0), "open chest");
  press();
  EXPECT_EQ(prompt_facing(0), "close chest");
  EXPECT_EQ(prompt_facing(180), "take rounds");
  press();
  EXPECT_EQ(game.number(ada, "pouch.9mm"), 40);
  EXPECT_EQ(prompt_facing(180), "(your pouch is full)");
  EXPECT_EQ(prompt_facing(270), "man turret");
  press();
  EXPECT_EQ(prompt_facing(270), "leave turret");
}

TEST_F(Facing, AnExitUnderfootComesBeforeWhatLiesOnItAndFromBesideItAfter) {
  fill_slots();
  game.spawn("ladder", {10.5, 9.9});
  game.spawn("knife", {10.5, 9.9});
  EXPECT_EQ(prompt_facing(0), "climb out");
  game.teleport(ada, {9.8, 9.9});
  EXPECT_EQ(prompt_facing(0), "swap Magnum for Knife");
}

TEST_F(Facing, ThePromptFollowsTheWorldWhileOneStandsStill) {
  EXPECT_EQ(prompt_facing(90), "");
  const auto door = game.spawn("door", {10.5, 10.5});
  EXPECT_EQ(prompt_facing(90), "open door");
  game.value(fmt::format("set {} open true", raw(door)));
  game.value("player bob 10.5 10.6");
  EXPECT_EQ(prompt_facing(90), "(the doorway is not clear)");
  game.set(ada, "health", 0);
  EXPECT_EQ(prompt_facing(90), "");
}

TEST_F(Facing, APressDoesWhatThePromptSaidInAnyClutter) {
  Random random(1);
  fill_slots();
  int items = 0;
  int doors = 0;
  for (int round = 0; round < 120; ++round) {
    game.teleport(ada, {10, 10});
    std::vector<EntityId> clutter;
    for (const char* type : {"door", "door", "plank", "plank", "plank"})
      clutter.push_back(game.spawn(type, {random.between(8.5, 11.5), random.between(8.5, 11.5)}));
    prompt_facing(random.between(0, 360));
    const Prompt prompt = ada.client.prompt();
    const EntityId held_before{std::stoull(game.text(ada, "equipped"))};
    press();
    for (const EntityId id : clutter) {
      const bool is_door = game.text(id, "type") == "base:door";
      const bool worked = is_door ? game.text(id, "open") == "true" : game.holder(id) == ada;
      ASSERT_EQ(worked, id == prompt.target) << "round " << round << ": " << prompt.text;
      (is_door ? doors : items) += worked ? 1 : 0;
      game.despawn(worked && !is_door ? held_before : id);
    }
  }
  EXPECT_GT(items, 10);
  EXPECT_GT(doors, 10);
}

TEST(Prompts, GoOnlyToThoseWhoAsk) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto plank = game.spawn("plank", {10.5, 10});
  game.run(1s);
  EXPECT_EQ(ada.client.prompt(), Prompt{});
  ada.client.ask_for_prompts();
  game.step(3);
  EXPECT_EQ(ada.client.prompt().target, plank);
}

TEST(Prompts, WithoutTheKeyFacingTheNearestIsMeant) {
  Scenario game({.content = "[patch.'base:player'.collector]\nfacing = false"});
  auto& ada = game.join("ada", {10, 10});
  ada.client.ask_for_prompts();
  game.spawn("plank", {10.8, 10});
  const auto behind = game.spawn("plank", {9.5, 10});
  game.step(3);
  EXPECT_EQ(ada.client.prompt().target, behind);
  ada.interact();
  game.step();
  EXPECT_EQ(game.holder(behind), ada);
}

}  // namespace
}  // namespace patina
