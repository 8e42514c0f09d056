// Following a recipe. The ingredients are used and the product is made in one transaction, at the
// end, so nothing is ever half made.
#pragma once

#include "server/game/crafting/recipes.hpp"

namespace patina {

// On a character, during a recipe that takes time.
struct Crafting {
  std::string recipe{};  // pack:id
  Tick start = Tick::never;
  Tick end = Tick::never;  // The first tick with the product.

  static Fields fields() {
    return {field<&Crafting::recipe>(213, "crafting_recipe", Audience::owner),
            field<&Crafting::start>(214, "crafting_start", Audience::owner),
            field<&Crafting::end>(215, "crafting_end", Audience::owner)};
  }
};

// Its Vetoes are asked at the start of a recipe, and again at its end.
struct Crafted {
  EntityId who{};
  const Recipe* recipe = nullptr;
};

// Whether it has the station, the tools and the ingredients. It does not look for room.
Result<> check_recipe(const World& world, EntityId who, const Recipe& recipe);

void add_crafting(Setup& setup);

}  // namespace patina
