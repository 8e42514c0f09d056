// Those who chat without pause do not silence the others.

#include "server/session/chat.hpp"
#include "tests/open_server/open_server.hpp"

namespace patina {
namespace {

class ChatShare : public OpenServer {
 protected:
  ChatShare() { serve(); }

  // For 20 s, `spam` runs in every tick, and Ada says a line every 4 s. Gives the lines by speaker.
  std::map<std::string, int> talk_over(Actor& ada, const std::function<void()>& spam) {
    for (int tick = 0; tick < 600; ++tick) {
      spam();
      if (tick % 120 == 60) must(ada.client.say("hello"));
      step();
      for (const ChatLine& line : ada.client.take_chat()) ++heard_[line.speaker];
    }
    return heard_;
  }

 private:
  std::map<std::string, int> heard_;
};

TEST_F(ChatShare, EightBotsOnTheSameAddressShareWhatAPersonLeaves) {
  std::vector<Actor*> bots(8);
  for (Actor*& bot : bots) bot = &join("bot");
  auto heard = talk_over(join("ada"), [&] {
    for (Actor* bot : bots) must(bot->client.say("spam"));
  });
  EXPECT_EQ(heard["ada"], 5);
  for (const Actor* bot : bots) EXPECT_NEAR(heard[name_of(*bot)], 14, 3);
}

TEST_F(ChatShare, ManyKeysOfOneAddressCountAsOneBesideAnother) {
  std::vector<Actor*> bots(30);
  for (Actor*& bot : bots) bot = &join("bot", abroad);
  Actor& bob = join("bob", "192.0.2.1");
  int ticks = 0;
  auto heard = talk_over(join("ada"), [&] {
    if (ticks++ % 30 != 0) return;
    for (Actor* bot : bots) must(bot->client.say("spam"));
    must(bob.client.say("I have much to say"));
  });
  EXPECT_EQ(heard["ada"], 5);
  EXPECT_EQ(heard["bob"], 20);
}

TEST_F(ChatShare, FreshKeysOnTheSameAddressBuyNoTurn) {
  Actor& ada = join("ada");
  step(600);
  std::set<const Actor*> spoken{&ada};
  const auto heard = talk_over(ada, [&] {
    if (actors.size() < 20) connect("bot");
    for (Actor& bot : actors) {
      if (bot.client.state() == Client::State::playing && spoken.insert(&bot).second)
        must(bot.client.say("spam"));
    }
    if (actors.size() < 20) return;
    const auto oldest = std::next(actors.begin());
    oldest->client.leave();
    spoken.erase(&*oldest);
    actors.erase(oldest);
  });
  EXPECT_EQ(heard.at("ada"), 5);
}

TEST_F(ChatShare, ReconnectingResetsNothing) {
  Actor& ada = join("ada");
  const KeyPair key = KeyPair::random();
  const Time start = now;
  for (int visit = 0; visit < 4; ++visit) {
    Actor& eve = join("eve", abroad, key);
    for (int line = 0; line < 5; ++line) must(eve.client.say("spam"));
    step(2);
  }
  const auto heard = std::ssize(ada.client.take_chat());
  EXPECT_GT(heard, 0);
  EXPECT_LE(heard, Chat::for_a_player.burst + (now - start) / 1s);
}

}  // namespace
}  // namespace patina
