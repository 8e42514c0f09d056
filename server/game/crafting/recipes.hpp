// Recipes as content describes them, and what one needs.
#pragma once

#include <optional>
#include <vector>

#include "server/game/setup.hpp"

namespace patina {

struct Amount {
  TypeId type{};
  int quantity = 0;
};

struct Recipe {
  static constexpr double station_metres = 2;

  std::string name{};  // pack:id
  std::string label{};
  std::vector<Amount> takes{};
  std::vector<Amount> gives{};
  std::vector<TypeId> tools{};  // Carried or worn, and not used up.
  std::optional<TypeId> station{};
  Ticks ticks = 0;
};

const std::vector<Recipe>& all_recipes(const Scope& scope);
// By pack:id, or by an id that is unique.
Result<const Recipe*> find_recipe(const Scope& scope, std::string_view name,
                                  std::string_view home_pack = "");

bool is_at_station(const World& world, EntityId who, TypeId station);

// A table of types of item, each with a quantity.
std::vector<Amount> read_amounts(Setup& setup, const Reader& table);

void add_recipes(Setup& setup);

}  // namespace patina
