// No name passes for a keyword, an id, a key or another name, or forges a line.

#include "server/game/names/names.hpp"

#include <set>

#include "tests/open_server/open_server.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::Not;

class Names : public OpenServer {
 protected:
  std::string given(const std::string& wanted) {
    Actor& actor = join(wanted);
    return actor.ended() ? actor.client.farewell() : name_of(actor);
  }
};

TEST_F(Names, RealOnesAreKept) {
  serve();
  for (const char* name :
       {"ada", "Ada Lovelace", "José",  "Jose",      "O'Brien", "Zoë {} %s",  "50 Cent",
        "lol", "R2D2",         "Ада",   "山田 くん", "김민수",  "محمد",       "علی\u200Cرضا",
        "שרה", "दुःख",          "สมชาย", "ᐸᐃ",        "cafe",    "👩\u200D🚀", "❤\uFE0F",
        "🇳🇴",  "world tour",   "Ali",   "All",       "..."}) {
    EXPECT_EQ(given(name), name);
  }
}

TEST_F(Names, ALookAlikeGetsANumber) {
  serve();
  given("ada");
  int number = 1;
  for (const auto& [wanted, stem] :
       std::vector<std::pair<std::string, std::string>>{{"ada ", "ada"},
                                                        {" ada", "ada"},
                                                        {"ada\u200B", "ada"},
                                                        {"a\u00ADda", "ada"},
                                                        {"a\u200Dda", "ada"},
                                                        {"ada\u00A0", "ada"},
                                                        {"\u200Fada", "ada"},
                                                        {"ada\u3164", "ada"},
                                                        {"ada\u2800", "ada"},
                                                        {"ADA", "ADA"},
                                                        {"\u0430d\u0430", "\u0430d\u0430"},
                                                        {"ａｄａ", "ａｄａ"},
                                                        {"𝐚𝐝𝐚", "𝐚𝐝𝐚"}}) {
    EXPECT_EQ(given(wanted), fmt::format("{}-{}", stem, ++number));
  }
  for (const auto& [first, second, result] :
       std::vector<std::array<std::string, 3>>{{"Bill", "BiII", "BiII-2"},
                                               {"bob", "\u0412ob", "\u0412ob-2"},
                                               {"tom", "t0rn", "t0rn-2"},
                                               {"Zo\u00EB", "Zoe\u0308", "Zo\u00EB-2"},
                                               {"a b", "a  b", "a b-2"}}) {
    EXPECT_EQ(given(first), first);
    EXPECT_EQ(given(second), result);
  }
  expect_to_replay();
}

TEST_F(Names, LookAlikesAreFoundInOneTickAndAfterAReloadAndFreedWithTheirBearer) {
  serve();
  Actor& first = connect("ada");
  Actor& second = connect("ADA");
  EXPECT_EQ(name_of(enter(first)), "ada");
  EXPECT_EQ(name_of(enter(second)), "ADA-2");
  game.run("reload");
  EXPECT_EQ(given("Ada"), "Ada-3");
  game.run("despawn ada");
  EXPECT_EQ(given("Ada"), "Ada");
}

TEST_F(Names, NoneIsAKeywordAnIdOrAKey) {
  serve();
  for (const std::string name : {"world", "NULL", "Server", "[admin]", "c\u043Ensole", "true", "1",
                                 "123", "４５６", "l78"}) {
    EXPECT_EQ(given(name), name + "-2");
  }
  const std::string key = "7b1f0c5e9a3d48e2b6c47f10d95a2e8834c6b0f7a1d25e9c03f8b4a67d1e5c29";
  EXPECT_EQ(given(key), "7b1f0c5");
  EXPECT_EQ(given(key.substr(0, 12)), "7b1f0c5-2");
  EXPECT_EQ(game.run("get world run"), 0);
}

TEST_F(Names, OneIsFoundThoughEveryPowerOfTwoIsTaken) {
  std::set<std::string, std::less<>> taken{"a"};
  for (int power = 1; power < 64; ++power) taken.insert(fmt::format("a-{}", 1ULL << power));
  const auto is_taken = [&](std::string_view name) { return taken.contains(name); };
  EXPECT_FALSE(is_taken(first_free_name("a", is_taken)));
}

TEST_F(Names, OneThatIsBlankOrForgesALineIsRefused) {
  serve();
  for (const char* name : {"\u200B", "\u3164", "\u00A0\u3000", "\u2800", "\U00013441", "\U00016FE4",
                           "\u0301", "\uFE0F"})
    EXPECT_EQ(given(name), "bad name: the name is blank");
  for (const char* name : {"ada> hi <bob", "ada: hi", "ada＞ hi", "adaᐳ hi", "ada\u2236 hi"})
    EXPECT_THAT(given(name), HasSubstr("which mark speakers in chat")) << name;
  for (const std::string& name : {std::string{'a', '\xE2', '\x80', '\xAE'}, {"a\u2028b"}})
    EXPECT_THAT(given(name), HasSubstr("control character"));
  EXPECT_THAT(given("\"ada\""), HasSubstr("double quote"));
  EXPECT_EQ(game.run("count player"), 0);
}

TEST_F(Names, OneOfSeveralWordsIsQuotedInTheLogAndIsNotTakenForANameAndAReason) {
  serve();
  const Actor& ada = join("ada");
  const Actor& other = join("ada left");
  EXPECT_THAT(log.str(), HasSubstr("\n\"ada left\" joined from"));
  for (const char* command : {"ban ada left", "kick ada left us"})
    EXPECT_THAT(game.error(command), HasSubstr("'ada left' is the name of 2"));
  EXPECT_EQ(game.run("ban \"ada left\""), other.key.public_key.hex());
  EXPECT_EQ(game.run("ban ada \"left\""), ada.key.public_key.hex());
}

TEST_F(Names, TheConsoleRefusesThemTooAndARefusalIsNotRecorded) {
  game.run("player ada 5 5\nspawn bat 9 9 as a\nspawn bat 9 9 as A\nspawn bat 9 9 as o12");
  for (const auto& [command, error_text] : std::vector<std::pair<std::string, std::string>>{
           {"player world 5 5", "look like a keyword"},
           {"player \"ada \" 5 5", "invisible"},
           {"player ada\u200B 5 5", "invisible"},
           {"player Ada 5 5", "look like 'ada', which is taken by 1"},
           {"player \"ada> hi <bob\" 5 5", "mark speakers"},
           {"player \u3164 5 5", "blank"},
           {"spawn bat 9 9 0 AS World", "look like a keyword"},
           {"give ada bat as null", "look like a keyword"},
           {"give ada bat as " + std::string(64, 'f'), "look like a key"}}) {
    EXPECT_THAT(game.error(command), HasSubstr(error_text));
  }
  expect_to_replay();
}

TEST_F(Names, ThoseOfAnOlderSaveStayAndCaptureNothing) {
  const std::vector<std::string> names{"ada", "1", "world", "ada ", "ada> hi <bob", "\u200B"};
  std::vector<KeyPair> keys;
  for (const std::string& name : names) {
    const EntityId id = game.join(name, keys.emplace_back(KeyPair::random()).public_key.hex());
    game.run(fmt::format("give {} bat", raw(id)));
  }
  game.restart({game.pack("finder", "", R"(
    patina.command("who WORD", "", function(word) return { patina.find(word), patina.find(1) } end)
  )")});
  serve();
  for (std::size_t index = 0; index < names.size(); ++index) {
    EXPECT_EQ(name_of(join(names[index], home, keys[index])), names[index]);
    EXPECT_EQ(game.run(fmt::format("get \"{}\" carried", names[index])), 1);
  }
  EXPECT_EQ(game.run("get world run"), 0);
  EXPECT_EQ(game.run("who 1"), nlohmann::json({1, 1}));

  for (Actor& actor : actors) must(actor.client.say("hello"));
  step(2);
  std::vector<std::string> speakers;
  for (const ChatLine& line : actors.front().client.take_chat()) speakers.push_back(line.speaker);
  EXPECT_THAT(speakers, ElementsAre("ada", "\"1\"", "world", R"(ada\x20)",
                                    R"(ada\x3e\x20hi\x20\x3cbob)", R"(\xe2\x80\x8b)"));
  EXPECT_THAT(log.str(), Not(HasSubstr("ada> hi")));
  EXPECT_EQ(game.run("ban 1"), keys[0].public_key.hex());
  EXPECT_EQ(game.run("ban \"1\""), keys[1].public_key.hex());
  EXPECT_EQ(game.run("ban world"), keys[2].public_key.hex());
}

TEST_F(Names, ARecordingOfTheFirstReleaseWithSuchNamesReplays) {
  const auto playback = must(Playback::open(PATINA_FORMATS_DIR "/names-1.replay", {}));
  must(playback->run());
  EXPECT_TRUE(playback->simulation().command("show \"ada> hi <bob\"")->ok);
}

}  // namespace
}  // namespace patina
