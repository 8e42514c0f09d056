// Chat commands, team chat, whispers, and the game's texts in the player's language.

#include "tests/script/talking.hpp"

namespace patina {
namespace {

constexpr const char* commands_script = R"(
  patina.chat_command("echo WORD...", "Repeats.", function(_, ...) return table.concat({ ... }, "|") end)
  patina.chat_command("smite", "Smites.", function() note("smitten") end, { operator = true })
)";

TEST(ChatCommands, TakeWordsAndAnswerOnlyTheirPlayer) {
  Talking game(commands_script);
  Actor& bob = game.join("bob", {12, 10});
  ASSERT_TRUE(game.ada.client.say(R"(/ECHO one  "two words" %s {})"));
  EXPECT_THAT(game.heard_by(game.ada), ElementsAre("one|two words|%s|{}"));
  EXPECT_THAT(game.heard_by(bob), IsEmpty());
  EXPECT_THAT(game.error("request ada say /ecko"), HasSubstr("did you mean 'echo'"));
  EXPECT_THAT(game.value("request ada say /help"),
              AllOf(HasSubstr("/echo WORD...: Repeats."), Not(HasSubstr("smite"))));
  ASSERT_TRUE(game.ada.client.say("//echo"));
  EXPECT_THAT(game.heard_by(bob), ElementsAre("/echo"));
}

TEST(ChatCommands, ThoseForOperatorsGoByKey) {
  TempFolder folder;
  const KeyPair chief = KeyPair::from_seed(77);
  folder.write("operators.txt", chief.public_key.hex() + "\n");
  Talking game(commands_script, {.admission = {.operators = folder.path() / "operators.txt"}});
  Actor& boss = game.connect_as(chief, {.name = "boss"});
  game.run(1s);
  EXPECT_THAT(game.error("request ada say /smite"), HasSubstr("only for operators"));
  ASSERT_TRUE(boss.client.say("/smite"));
  EXPECT_EQ(game.notes_after(5), "smitten");

  folder.write("operators.txt", "# nobody\n");
  game.run(3s);
  EXPECT_THAT(game.error("request boss say /smite"), HasSubstr("only for operators"));
}

TEST(ChatCommands, WorkWhereChatIsOffButNoRequestSpeaksThere) {
  Talking game(commands_script, {.server = {.no_chat = true}});
  Actor& bob = game.join("bob", {12, 10});
  game.ada.request("say", {"hello"});
  game.ada.request("say", {"/w bob hello"});
  ASSERT_TRUE(game.ada.client.say("/echo here"));
  EXPECT_THAT(game.heard_by(game.ada), ElementsAre("Chat is off on this server.", "here"));
  EXPECT_THAT(game.heard_by(bob), IsEmpty());
}

TEST(Speech, ATeamLineAndAWhisperReachOnlyTheirHearers) {
  Talking game(R"(patina.on("said", function(_, text) note(text) end))");
  Actor& bob = game.join("bob", {12, 10});
  Actor& cy = game.join("bob junior", {14, 10});
  game.play("set ada team red; set bob team red");
  ASSERT_TRUE(game.ada.client.say("/t left flank"));
  ASSERT_TRUE(game.ada.client.say("/w \"bob junior\" a secret"));
  game.run(300ms);
  using Kind = ChatLine::Kind;
  EXPECT_THAT(bob.client.take_chat(), ElementsAre(ChatLine{"ada", "left flank", Kind::to_team}));
  EXPECT_THAT(cy.client.take_chat(), ElementsAre(ChatLine{"ada", "a secret", Kind::whisper}));
  EXPECT_THAT(game.ada.client.take_chat(),
              ElementsAre(ChatLine{"ada", "left flank", Kind::to_team},
                          ChatLine{"bob junior", "a secret", Kind::own_whisper}));
  EXPECT_EQ(game.notes(), "");
  EXPECT_THAT(game.error("request ada say /w nobody hello"), HasSubstr("no player called nobody"));
  EXPECT_THAT(game.error("request ada say /w bob junior is a spy"), HasSubstr("two players"));
  game.play("request ada say /w bob hello");
  EXPECT_THAT(game.heard_by(bob), ElementsAre("hello"));
}

TEST(Speech, AModHearsItAndMayVetoIt) {
  Talking game(R"(
    patina.on("said", function(_, text) note(text) end)
    patina.veto("said", function(_, text) return text == "rude" and "mind your words" end))");
  Actor& bob = game.join("bob", {12, 10});
  ASSERT_TRUE(game.ada.client.say("rude"));
  ASSERT_TRUE(game.ada.client.say("polite"));
  EXPECT_THAT(game.heard_by(bob), ElementsAre("polite"));
  EXPECT_EQ(game.ada.client.refusal(), "mind your words");
  EXPECT_EQ(game.notes(), "polite");
}

TEST(Speech, ALongTextArrivesWholeAndAFloodIsCut) {
  Talking game(R"(
    function long() patina.tell(patina.everyone, ("é"):rep(300) .. "\nend") end
    function flood() for _ = 1, 5000 do patina.tell(patina.find("ada"), "spam") end end)");
  game.play("call long");
  const std::vector<std::string> lines = game.heard_by(game.ada);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0].size() + lines[1].size(), 600);
  game.play("call flood");
  EXPECT_EQ(game.heard_by(game.ada).size(), 32);
}

TEST(Translations, EachClientPicksItsOwnLanguage) {
  Talking game(R"(
    function greet()
      patina.tell(patina.everyone, "You have 3 Apple")
      patina.tell(patina.everyone, "You have no manners", { verbatim = true })
      patina.show(patina.find("emil"), "w", { { kind = "choice", key = "c", options = { "Apple" } },
        { kind = "box", verbatim = true, "Apple" } })
    end)",
               {.content = R"(
    [item.apple]
    label = "Apple"
    [translation.de]
    "Apple" = "Apfel"
    "You have {1} {2}" = "{2}: du hast {1}")"});
  Actor& emil = game.connect({.name = "emil", .languages = {"de_AT", "en"}});
  game.run(1s);
  game.play("call greet");
  EXPECT_THAT(game.heard_by(emil), ElementsAre("Apfel: du hast 3", "You have no manners"));
  EXPECT_THAT(game.heard_by(game.ada), ElementsAre("You have 3 Apple", "You have no manners"));
  const Widget& choice = emil.client.windows().at("own:w").children[0];
  EXPECT_THAT(choice.option_labels, ElementsAre("Apfel"));
  EXPECT_THAT(choice.options, ElementsAre("Apple"));
  EXPECT_EQ(emil.client.windows().at("own:w").children[1].children[0].text, "Apple");

  ASSERT_TRUE(game.ada.client.say("Apple"));
  EXPECT_THAT(game.heard_by(emil), ElementsAre("Apple"));
  EXPECT_THAT(content_errors("[translation.de]\n'A {1}' = 'B {2}'"),
              HasSubstr("{2} is not in the original"));
}

}  // namespace
}  // namespace patina
