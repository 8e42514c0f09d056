// Who gets in, and what the others are told.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

// Empty if it gets in.
std::string told(Scenario& game, const Actor& actor) {
  game.finish_joining(actor);
  return actor.client.farewell();
}

TEST(Password, IsAskedForAndChecked) {
  Scenario game({.admission = {.password = "sesame"}});
  EXPECT_THAT(told(game, game.connect({"ada"})), HasSubstr("needs a password"));
  EXPECT_EQ(told(game, game.connect({"ada", "Sesame"})), "wrong password");
  EXPECT_EQ(told(game, game.connect({"ada", "sesame\r"})), "");
  EXPECT_EQ(game.count("player"), 1);
}

TEST(Password, AWrongOneDoesNotReplaceThePlayer) {
  Scenario game({.admission = {.password = "sesame"}});
  const Actor& ada = game.join("ada", {10, 10});
  EXPECT_TRUE(game.rejoin(ada, {"ada", "guess"}).ended());
  EXPECT_FALSE(ada.ended());
}

TEST(Password, GuessesAreLimitedForEachAddress) {
  Admission admission = Admission::open({.password = "sesame"}).value();
  constexpr auto right = PasswordVerdict::right;
  constexpr auto wrong = PasswordVerdict::wrong;
  const auto answer = [&](PasswordVerdict password, const std::string& address, Time now) {
    return admission.judge({}, password, address, now).value_or(Farewell{}).reason;
  };
  for (int port = 0; port < Admission::free_guesses; ++port) {
    EXPECT_EQ(answer(wrong, fmt::format("one:{}", port), 0s), "wrong password");
  }
  EXPECT_THAT(answer(right, "one:9", 1s), HasSubstr("try again in 9 s"));
  EXPECT_EQ(answer(right, "two:9", 1s), "");
  for (std::size_t host = 0; host < Admission::max_guessers; ++host) {
    answer(wrong, fmt::format("{}:1", host), 1s);
  }
  EXPECT_EQ(answer(wrong, "one:9", 10s), "wrong password");
  EXPECT_THAT(answer(wrong, "one:9", 10s), HasSubstr("too many"));
  EXPECT_EQ(answer(right, "one:9", 20s), "");
}

TEST(AllowList, FollowsEditsAndOutlivesABrokenOne) {
  TempFolder folder;
  const KeyPair ada = KeyPair::from_seed(1);
  const KeyPair bob = KeyPair::from_seed(2);
  Scenario game({.admission = {.allow_list = folder.write("allow.txt", ada.public_key.hex())}});
  const Actor& first = game.connect_as(ada, {"ada"});
  EXPECT_EQ(told(game, first), "");
  EXPECT_THAT(told(game, game.connect_as(bob, {"bob"})), HasSubstr(bob.public_key.hex()));

  folder.write("allow.txt", "oops");
  game.run(3s);
  EXPECT_FALSE(first.ended());
  EXPECT_THAT(told(game, game.connect_as(bob, {"bob"})), HasSubstr("allow-list"));

  folder.write("allow.txt", bob.public_key.hex());
  EXPECT_EQ(told(game, game.connect_as(bob, {"bob"})), "");
  game.run(3s);
  EXPECT_THAT(first.client.farewell(), HasSubstr("allow-list"));
  EXPECT_EQ(game.server().players(), 1);
}

TEST(Bans, KeepAKeyOutUnderAnyNameUntilLifted) {
  Scenario game;
  const Actor& ada = game.join("ada", {10, 10});
  const std::string key = ada.key.public_key.hex();
  EXPECT_THAT(game.value("players"), HasSubstr(key));
  EXPECT_EQ(game.value("ban ada too loud"), key);
  game.step();
  EXPECT_EQ(ada.client.farewell(), "banned: too loud");
  EXPECT_EQ(game.rejoin(ada, {"eve"}).client.farewell(), "banned: too loud");
  EXPECT_EQ(game.value("ban"), R"([{"key":")" + key + R"(","name":"ada","reason":"too loud"}])");
  game.value("unban ada");
  EXPECT_FALSE(game.rejoin(ada).ended());
  EXPECT_THAT(game.error("unban ada"), HasSubstr("not banned"));
}

TEST(Bans, TakeAnAbsentPlayerOrAKeyAndOutlastTheServer) {
  const TempFolder folder;
  const ScenarioOptions options{.admission = {.bans = folder.path() / "bans.txt"}};
  const KeyPair stranger = KeyPair::from_seed(7);
  Scenario before(options);
  Actor& ada = before.join("ada", {10, 10});
  ada.client.leave();
  before.step(2);
  before.value(fmt::format("ban {}", raw(EntityId{ada})));
  before.value("ban " + stranger.public_key.hex() + " spam # and eggs");

  Scenario after(options);
  EXPECT_EQ(after.rejoin(ada).client.farewell(), "banned");
  EXPECT_EQ(told(after, after.connect_as(stranger, {"eve"})), "banned: spam # and eggs");
}

TEST(Bans, ThatCannotBeMadeChangeNothing) {
  TempFolder folder;
  Scenario game({.admission = {.bans = folder.path() / "data/bans.txt"}});
  const Actor& ada = game.join("ada", {10, 10});
  game.value("player doll 20 20");
  EXPECT_THAT(game.error("ban doll"), HasSubstr("has no key"));
  EXPECT_THAT(game.error("ban nobody"), HasSubstr("nothing is named"));
  folder.write("data", "a file where the folder should be");
  EXPECT_THAT(game.error("ban ada"), HasSubstr("cannot write"));
  game.step();
  EXPECT_FALSE(ada.ended());
  EXPECT_EQ(game.value("ban"), "[]");
}

TEST(Rejoining, ReplacesTheOldConnectionOnAFullServerAndKeepsTheGear) {
  Scenario game({.server = {.max_players = 1}});
  const Actor& ada = game.join("ada", {10, 10});
  const EntityId magnum = game.give(ada, "magnum");
  Actor& again = game.rejoin(ada);
  EXPECT_THAT(ada.client.farewell(), HasSubstr("replaced"));
  EXPECT_FALSE(ada.client.may_return());
  EXPECT_EQ(EntityId{again}, EntityId{ada});
  again.use();
  game.run(1s);
  EXPECT_EQ(again.number(magnum, "loaded"), 5);
  EXPECT_EQ(game.count("player"), 1);
  EXPECT_EQ(game.server().dropped(), 0);
}

TEST(Rejoining, TwiceInOneTickLeavesOneConnection) {
  Scenario game;
  const KeyPair key = KeyPair::from_seed(1);
  const Actor& first = game.connect_as(key, {"ada"});
  const Actor& second = game.connect_as(key, {"ada"});
  EXPECT_THAT(told(game, first), HasSubstr("replaced"));
  EXPECT_EQ(told(game, second), "");
  EXPECT_EQ(game.count("player"), 1);
}

TEST(Rejoining, TakesTheKeyAndNotTheName) {
  Scenario game;
  const Actor& ada = game.join("ada", {10, 10});
  const Actor& namesake = game.join("ada", {20, 10});
  EXPECT_FALSE(ada.ended());
  EXPECT_EQ(game.text(namesake, "name"), "ada-2");
}

}  // namespace
}  // namespace patina
