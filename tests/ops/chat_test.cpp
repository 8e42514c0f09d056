// Chat, and the count of lost deltas, with a server and clients in one process.

#include "server/session/chat.hpp"

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Chatting : public testing::Test {
 protected:
  void say(Actor& speaker, int lines) {
    for (int line = 0; line < lines; ++line) ASSERT_TRUE(speaker.client.say("hello"));
    game.step(3);
  }

  Scenario game;
  Actor& ada = game.join("ada", {10, 10});
  Actor& bob = game.join("bob", {90, 90});
};

TEST_F(Chatting, EveryoneHearsPlayersAndTheConsoleInOrder) {
  ASSERT_TRUE(ada.client.say("Grüße {} %s"));
  game.step(3);
  EXPECT_EQ(game.value("say back in \"5  minutes\""), "2");
  game.step(3);
  for (Actor* hearer : {&ada, &bob}) {
    EXPECT_THAT(hearer->client.take_chat(),
                ElementsAre(ChatLine{"ada", "Grüße {} %s"}, ChatLine{"", "back in 5  minutes"}));
    EXPECT_THAT(hearer->client.take_chat(), IsEmpty());
  }
}

TEST_F(Chatting, OneWhoTalksTooFastIsToldOnceAndMayTalkAgainLater) {
  say(ada, 20);
  EXPECT_THAT(bob.client.take_chat(), SizeIs(Chat::for_a_player.burst));
  const std::vector<ChatLine> own = ada.client.take_chat();
  ASSERT_THAT(own, SizeIs(Chat::for_a_player.burst + 1));
  EXPECT_THAT(own.back().text, HasSubstr("too fast"));
  game.run(1s);
  say(ada, 2);
  EXPECT_THAT(bob.client.take_chat(), SizeIs(1));
}

TEST_F(Chatting, AllPlayersTogetherHaveALimitAndSoHasTheConsole) {
  std::vector<Actor*> crowd(6);
  for (Actor*& actor : crowd) actor = &game.join("guest", {50, 10});
  for (Actor* actor : crowd) {
    for (int line = 0; line < Chat::for_a_player.burst; ++line)
      ASSERT_TRUE(actor->client.say("hi"));
  }
  game.step(3);
  EXPECT_THAT(bob.client.take_chat(), SizeIs(Chat::for_all_players.burst));
  for (int line = 0; line < Chat::for_the_console.burst; ++line) game.value("say hush");
  EXPECT_THAT(game.error("say hush"), HasSubstr("50 lines at once"));
}

TEST_F(Chatting, WhatIsNotOneLineOfTextReachesNobody) {
  for (const std::string& text :
       {std::string(201, 'x'), {"two\nlines"}, {"\x1B[2J"}, {"\xFF"}, {" "}}) {
    Actor& eve = game.join("eve", {50, 10});
    const std::string reason = eve.client.say(text).error();
    eve.transport.send({}, Channel::control, encode(ChatMessage{text}));
    game.run_until([&] { return eve.ended(); });
    EXPECT_EQ(eve.client.farewell(), "bad message: " + reason);
    EXPECT_THAT(game.error("say \"" + text + "\""), testing::StartsWith(reason));
  }
  EXPECT_THAT(game.error("say"), HasSubstr("usage: say TEXT"));
  EXPECT_THAT(bob.client.take_chat(), IsEmpty());
}

TEST(NoChat, OnlyTheConsoleSpeaks) {
  Scenario game({.server = {.no_chat = true}});
  Actor& ada = game.join("ada", {10, 10});
  ASSERT_TRUE(ada.client.say("hello"));
  game.step(3);
  game.value("say hush");
  game.step(3);
  EXPECT_THAT(ada.client.take_chat(),
              ElementsAre(ChatLine{"", "Chat is off on this server."}, ChatLine{"", "hush"}));
}

TEST(LossStats, FollowTheLossOnTheWayToTheClient) {
  Scenario game;
  Actor& ada = game.join("ada", {10, 10});
  ada.walk({1, 0});
  ada.connection.up.loss = 0.3;
  game.run(10s);
  const LossStats before = game.server().losses();
  EXPECT_GT(before.reported, 100);
  EXPECT_EQ(before.missed, 0);

  ada.connection.down.loss = 0.2;
  game.run(40s);
  const LossStats after = game.server().losses();
  EXPECT_NEAR(
      static_cast<double>(after.missed) / static_cast<double>(after.reported - before.reported),
      0.2, 0.05);
}

}  // namespace
}  // namespace patina
