// The files of packs that clients fetch and cache.

#include <filesystem>

#include "tests/support/modded.hpp"

namespace patina {
namespace {

std::string sound_of(std::size_t bytes, std::uint64_t seed) {
  std::string file = "RIFF";
  for (Random random(seed); file.size() < bytes;) file += static_cast<char>(random.next());
  return file;
}

TEST(Assets, AreFetchedOnceWithoutDelayingAnyoneAndCachedByHash) {
  const std::string sound = sound_of(2'000'000, 1);
  Scenario game({.content = R"(sound.big.file = 'Sounds\BIG one.wav')",
                 .files = {{"sounds/big one.wav", sound}}});
  auto& bob = game.join("bob", {10, 10});
  const auto gun = game.spawn("rifle", {15, 10});
  TempFolder cache;
  Assets assets(cache.path());
  auto& ada = game.connect({.name = "ada"}, &assets);
  game.run_until([&] { return ada.client.state() == Client::State::playing; });
  EXPECT_EQ(assets.bytes_needed(), sound.size());
  for (int round = 0; assets.bytes_missing() > 0; ++round) {
    const std::size_t missing = assets.bytes_missing();
    game.set(gun, "spare", round);
    game.step();
    ASSERT_EQ(bob.number(gun, "spare"), round);
    ASSERT_LT(missing - assets.bytes_missing(), 110'000);
  }
  EXPECT_EQ(*assets.find(AssetHash::of(sound)), sound);
  EXPECT_EQ(std::filesystem::directory_iterator(cache.path())->path().filename(),
            AssetHash::of(sound).hex());

  Assets later(cache.path());
  later.follow(ada.client.catalog().assets);
  EXPECT_EQ(later.bytes_missing(), 0);
  cache.write(AssetHash::of(sound).hex(), "damaged");
  Assets after_damage(cache.path());
  after_damage.follow(ada.client.catalog().assets);
  EXPECT_EQ(after_damage.bytes_missing(), sound.size());

  for (std::uint64_t edit = 2; edit < 5; ++edit) {
    game.edit("sounds/big one.wav", sound_of(500'000, edit));
    game.value("reload");
    game.step(2);
  }
  game.run_until([&] { return assets.find(AssetHash::of(sound_of(500'000, 4))) != nullptr; });
}

TEST(Assets, ANameNeverReachesTheDiskAndAWrongFileIsRefused) {
  TempFolder folder;
  Assets assets(folder.path() / "cache");
  assets.follow({{"../escape", AssetHash::of("one"), 3}, {"other", AssetHash::of("two"), 3}});
  ASSERT_TRUE(assets.next_fetch() && assets.next_fetch());
  EXPECT_TRUE(assets.receive({"one", true}));
  EXPECT_THAT(assets.receive({"owt", true}).error(), HasSubstr("does not match its hash"));
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 2);
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "cache" / AssetHash::of("one").hex()));
}

TEST(Assets, FaultsNameFileLineAndKey) {
  const Files files{{"lamp.gltf", R"({"asset": {"version": "2.0"},
                                      "buffers": [{"uri": "../lamp.bin", "byteLength": 4}]})"},
                    {"notes.txt", "hello"}};
  const auto fault = [&](const char* file) {
    return content_errors(fmt::format("[model.m]\nfile = '{}'", file), files);
  };
  EXPECT_THAT(fault("../pack.toml"),
              HasSubstr("own.toml:2: model.m.file: '../pack.toml' is outside the pack's folder"));
  EXPECT_THAT(fault("lamp.gltf"), HasSubstr("'../lamp.bin' is outside"));
  EXPECT_THAT(fault("lamp.gtlf"), HasSubstr("did you mean 'lamp.gltf'"));
  EXPECT_THAT(fault("notes.txt"), HasSubstr("is not a glTF model"));
}

}  // namespace
}  // namespace patina
