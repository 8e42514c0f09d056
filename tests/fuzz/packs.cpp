// The targets `content` and `maps`: a pack that loads must be playable, by a real client.
#include <fmt/format.h>

#include "common/assert.hpp"
#include "server/game/maps/maps.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

constexpr std::size_t max_types_tried = 16;

// The input is TOML, up to a line such as "#> pack.toml", which starts that other file.
ScenarioOptions with_pack(std::string_view input) {
  ScenarioOptions options = bare();
  std::string* file = &options.content;
  while (!input.empty()) {
    const std::string_view line = input.substr(0, std::min(input.find('\n'), input.size() - 1) + 1);
    input.remove_prefix(line.size());
    *file += line;
    for (const std::string name : {"pack.toml", "model.gltf", "sound.wav"}) {
      if (line == "#> " + name + "\n") file = &options.files[name];
    }
  }
  return options;
}

Actor& enter(Scenario& game) {
  must(decode_catalog(encode(game.world().resource<Catalog>())));
  require_clean_audit(game.world());
  Actor& actor = game.connect({.name = "ada"});
  game.step(5);
  return actor;
}

}  // namespace

void content(std::string_view input) {
  const auto game = try_start(with_pack(input));
  if (!game) return;
  Actor& ada = enter(*game);
  std::vector<std::string> types;
  for (const Type& type : game->world().types()) {
    if (type.name.starts_with("own:") && types.size() < max_types_tried) types.push_back(type.name);
  }
  // Each is tried in the hands, and on the ground within reach.
  for (const std::string& type : types) {
    game->ask("teleport ada 4 4");
    game->ask(fmt::format("spawn {0} 4.9 4 as {0}", type));
    game->ask(fmt::format("input {} use", type));
    const bool held = game->ask(fmt::format("give ada {} as held", type)).ok;
    ada.tap(held ? Button::use : Button::interact);
    game->step(2);
    game->ask("show held");
    game->ask("despawn held");
  }
  for (const std::string& type : types) game->ask(fmt::format("give ada {}", type));
  fidget(*game, ada);
  for (std::uint64_t id = 1; id <= 2 * types.size(); ++id)
    game->ask(fmt::format("set {} health 0", id));
  game->step(2);
  require_no_protocol_error(ada);
}

void maps(std::string_view input) {
  ScenarioOptions options = bare();
  options.content = input;
  options.map = "own:m";
  options.seed = mix(0, input);
  const auto game = try_start(options);
  if (!game) return;
  const TileMap& tiles = game->world().resource<TileMap>();
  for (const Area& start : game->world().resource<OpenMap>().starts)
    each_tile(start, [&](int x, int y) { PATINA_ASSERT(!tiles.solid(x, y, start.floor)); });
  Actor& ada = enter(*game);
  // A win lays the map out again.
  if (ada.client.state() == Client::State::playing)
    game->ask(fmt::format("spawn test:goal {} {} {}", game->text(ada, "x"), game->text(ada, "y"),
                          game->text(ada, "floor")));
  ada.interact();
  game->step(3);
  fidget(*game, ada);
}

}  // namespace patina::fuzz
