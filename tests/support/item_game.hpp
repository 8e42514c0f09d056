// A scenario with the item-heavy content, and the console's players ada and bob within trading
// range of each other.
#pragma once

#include <gmock/gmock.h>

#include "server/ecs/world.hpp"
#include "server/game/names/names.hpp"
#include "tests/support/item_content.hpp"
#include "tests/support/scenario.hpp"

// The command fails with an error that contains the reason, and changes nothing.
#define EXPECT_REFUSED(game, command, reason)                       \
  do {                                                              \
    const std::uint64_t hash_before = (game).world().hash();        \
    EXPECT_THAT((game).error(command), testing::HasSubstr(reason)); \
    EXPECT_EQ((game).world().hash(), hash_before) << (command);     \
    (game).value("audit");                                          \
  } while (false)

namespace patina {

using testing::HasSubstr;

struct ItemGame : Scenario {
  explicit ItemGame(std::string_view more_content = {}, ScenarioOptions options = {})
      : Scenario(completed(more_content, std::move(options))) {
    play("player ada 10 10; player bob 10 13");
  }

  // Gives the holder a new stack, by that name.
  void stack(std::string_view holder, std::string_view type, int quantity, std::string_view name) {
    play(fmt::format("give {0} {1} as {2}; set {2} quantity {3}", holder, type, name, quantity));
  }
  EntityId id(std::string_view name) { return find_named(world(), name); }
  int total(std::string_view type) { return std::stoi(value(fmt::format("total {}", type))); }

 private:
  static ScenarioOptions completed(std::string_view more_content, ScenarioOptions options) {
    options.content = item_content(more_content);
    return options;
  }
};

}  // namespace patina
