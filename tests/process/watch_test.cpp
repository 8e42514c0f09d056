// `--watch`, on a real server with a connected client.

#include <gmock/gmock.h>

#include "tests/process/live_game.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

TEST(Watch, AnEditReachesAClientAndABrokenOneIsLoggedAndLeftOut) {
  TempFolder folder;
  folder.write("my mod/pack.toml", "name = 'mine'");
  folder.write("my mod/gem.toml", "[item.gem]\nlabel = 'Ruby'");
  LiveGame game({.arguments = {"--watch", "--pack", folder.path() / "my mod"}});
  Player& ada = game.join("ada", {10, 10});
  const EntityId gem = game.give(ada, "gem");
  const auto shows = [&](std::string_view label) {
    const Mirrored* seen = ada.client.mirror().find(gem);
    return seen != nullptr && ada.client.catalog().type(seen->type).label == label;
  };
  game.until([&] { return shows("Ruby"); });

  folder.write("my mod/gem.toml", "[item.gem]\nlable = 'Opal'");
  game.until([&] {
    return game.server.text(Process::Stream::errors).find("were not reloaded") != std::string::npos;
  });
  EXPECT_THAT(game.server.text(Process::Stream::errors),
              testing::HasSubstr("gem.toml:2: item.gem.lable"));
  EXPECT_EQ(game.get(gem, "label"), "Ruby");

  folder.write("my mod/gem.toml", "[item.gem]\nlabel = 'Opal'");
  game.until([&] { return shows("Opal"); });
  EXPECT_TRUE(ada.sees_in_hands(gem, ada));
}

}  // namespace
}  // namespace patina
