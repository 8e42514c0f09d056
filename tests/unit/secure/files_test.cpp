// Keys, pins and lists of keys on disk.

#include <future>
#include <set>

#include <gmock/gmock.h>

#include "client/core/server_trust.hpp"
#include "common/os/whole_file.hpp"
#include "common/secure/key_file.hpp"
#include "server/session/key_list.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class KeyFiles : public testing::Test {
 protected:
  static std::string text_of(const fs::path& file) { return read_whole_text(file, 4096).value(); }
  Result<KeyList> list_of(const std::string& text) {
    return KeyList::open(folder.write("list.txt", text), KeyList::IfMissing::fail);
  }

  TempFolder folder;
  Keyring keyring{folder.path() / "patina"};
  PublicKey one = KeyPair::from_seed(1).public_key;
  PublicKey two = KeyPair::from_seed(2).public_key;
};

TEST_F(KeyFiles, EveryNameHasAPrivateFileOfItsOwnInTheFolder) {
  const std::vector<std::string> names{"ada", "Ada", "../../ada",         "/ada", "%2Fada", ".",
                                       "..",  "Zoë", std::string(64, '/')};
  std::set<PublicKey> keys;
  for (const std::string& name : names) {
    const PublicKey key = keyring.player(name).value().public_key;
    EXPECT_EQ(keyring.player(name).value().public_key, key);
    keys.insert(key);
  }
  EXPECT_EQ(keys.size(), names.size());
  std::size_t files = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_directory()) continue;
    ++files;
    EXPECT_EQ(entry.path().parent_path(), folder.path() / "patina/players");
    EXPECT_EQ(entry.status().permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_EQ(files, names.size());
}

TEST_F(KeyFiles, ClientsThatStartAtOnceAgreeOnTheKey) {
  std::vector<std::future<PublicKey>> clients(16);
  for (auto& client : clients) {
    client =
        std::async(std::launch::async, [&] { return keyring.player("ada").value().public_key; });
  }
  std::set<PublicKey> keys;
  for (auto& client : clients) keys.insert(client.get());
  EXPECT_EQ(keys.size(), 1);
}

TEST_F(KeyFiles, ADamagedKeyIsNamedAndLeftAsItIs) {
  const fs::path file = folder.path() / "server.key";
  ASSERT_TRUE(load_or_create_key(file));
  std::string changed = text_of(file);
  changed[20] = changed[20] == '0' ? '1' : '0';
  for (const std::string& text : {changed, text_of(file).substr(0, 100), std::string()}) {
    folder.write("server.key", text);
    EXPECT_THAT(load_or_create_key(file).error(), HasSubstr(file.string() + " is damaged"));
    EXPECT_EQ(text_of(file), text);
  }
  EXPECT_THAT(load_or_create_key(file / "below").error(), HasSubstr("cannot write"));
}

TEST_F(KeyFiles, AServerIsPinnedByItsAddress) {
  EXPECT_TRUE(ServerTrust(keyring, "example:7777", false).check(one));
  EXPECT_TRUE(ServerTrust(keyring, "example:7778", false).check(two));
  ServerTrust later(keyring, "EXAMPLE:7777", false);
  EXPECT_THAT(later.check(two).error(), HasSubstr("--trust-new-key"));
  EXPECT_EQ(later.change()->known, one);
  EXPECT_TRUE(later.check(one));
}

TEST_F(KeyFiles, ANewKeyIsTrustedOnceAndRemembered) {
  ASSERT_TRUE(keyring.pin("example:7777", one));
  ServerTrust trusting(keyring, "example:7777", true);
  EXPECT_TRUE(trusting.check(two));
  EXPECT_FALSE(trusting.check(one));
  EXPECT_EQ(keyring.pin("example:7777", one), two);
}

TEST_F(KeyFiles, ADamagedPinTrustsNobody) {
  const std::string file = folder.write("patina/servers/example:7777", "oops");
  EXPECT_THAT(keyring.pin("example:7777", one).error(), HasSubstr(file));
}

TEST_F(KeyFiles, AListIsReadAsAnyEditorSavesIt) {
  std::string capitals = two.hex();
  for (char& digit : capitals) digit = static_cast<char>(std::toupper(digit));
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const auto list = list_of(
        fmt::format("\xEF\xBB\xBF{1}\t# Ada {0}{0}# friends{0}  {2}", end, one.hex(), capitals));
    EXPECT_EQ(list.value().entries(), (KeyList::Entries{{one, "Ada"}, {two, ""}}));
  }
}

TEST_F(KeyFiles, AFaultInAListIsNamedWithItsLine) {
  for (const std::string& line :
       {one.hex().substr(1), one.hex() + " " + two.hex(), std::string("ada")}) {
    EXPECT_THAT(list_of("# ours\r\n\r\n" + line).error(), HasSubstr("list.txt:3: '"));
  }
  EXPECT_THAT(list_of("\xFF\xFE#").error(), HasSubstr("UTF-16"));
  EXPECT_THAT(KeyList::open(folder.path() / "none", KeyList::IfMissing::fail).error(),
              HasSubstr("none: No such file"));
}

TEST_F(KeyFiles, ChangingAListKeepsWhatTheOperatorTyped) {
  KeyList list = list_of("").value();
  const std::string file = folder.write("list.txt", "# ours\n" + one.hex());
  ASSERT_TRUE(list.set(two, "two\nlines"));
  ASSERT_TRUE(list.set(one, std::nullopt));
  EXPECT_EQ(text_of(file), "# ours\n" + two.hex() + " # two?lines\n");
  folder.write("list.txt", "half typed");
  EXPECT_THAT(list.set(one, "").error(), HasSubstr("list.txt:1"));
  EXPECT_EQ(text_of(file), "half typed");
  EXPECT_EQ(list.entries().size(), 1);
}

}  // namespace
}  // namespace patina
