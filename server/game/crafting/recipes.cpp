#include "server/game/crafting/recipes.hpp"

#include <algorithm>

#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr std::size_t max_kinds = 16;

// A resource.
struct Recipes {
  std::vector<Recipe> list;
  const Directory* names = nullptr;
};

std::optional<TypeId> item_type(Setup& setup, const std::string& name, const Reader& reader) {
  const auto number = setup.content.directory("type").find(name, reader.pack());
  if (number && setup.world.types()[*number].part<Item>() != nullptr)
    return static_cast<TypeId>(*number);
  reader.reject(number ? "must be an item" : number.error());
  return std::nullopt;
}

Recipe read_recipe(Setup& setup, const Definition& definition) {
  const Reader reader = setup.content.read(definition);
  Recipe recipe{.name = definition.name,
                .takes = read_amounts(setup, reader["takes"]),
                .gives = read_amounts(setup, reader["gives"]),
                .ticks = setup.world.rate().ticks(reader["seconds"].number(duration_range, 0))};
  if (reader["gives"].members().empty()) reader["gives"].reject("must name at least one item");
  recipe.label = reader["label"].label(
      recipe.gives.empty() ? definition.id() : label_of(setup.world, recipe.gives.front().type));
  const Reader tools = reader["tools"];
  for (const Reader& tool : tools.text_or_list(max_kinds)) {
    if (const auto type = item_type(setup, tool.text(), tool)) recipe.tools.push_back(*type);
  }
  if (reader["station"]) recipe.station = setup.type_named(reader["station"]);
  return recipe;
}

}  // namespace

const std::vector<Recipe>& all_recipes(const Scope& scope) {
  return scope.resource<Recipes>().list;
}

Result<const Recipe*> find_recipe(const Scope& scope, std::string_view name,
                                  std::string_view home_pack) {
  const auto& recipes = scope.resource<Recipes>();
  return recipes.names->find(name, home_pack).map([&](std::size_t number) {
    return &recipes.list[number];
  });
}

bool is_at_station(const World& world, EntityId who, TypeId station) {
  const Ground from = whereabouts(world, who);
  const auto* body = world.type(station).part<Body>();
  const double sought = Recipe::station_metres + (body != nullptr ? length(body->half) : 0);
  bool found = false;
  world.resource<Grid>().each_near(
      from.at, sought, [&](TypeId type) { return type == station; },
      [&](EntityId id) {
        found = found || (world.type_of(id).id == station &&
                          reach_to(world, from, id, Recipe::station_metres));
      });
  return found;
}

std::vector<Amount> read_amounts(Setup& setup, const Reader& table) {
  std::vector<Amount> amounts;
  for (const auto& [name, reader] : table.members()) {
    if (!reader) continue;
    const int quantity = reader.whole(1, ItemTraits::max_stack);
    const auto type = item_type(setup, name, reader);
    if (!type) continue;
    if (std::ranges::count(amounts, *type, &Amount::type) > 0) reader.reject("is named twice");
    amounts.push_back({*type, quantity});
  }
  if (amounts.size() > max_kinds) table.reject(fmt::format("may name {} types", max_kinds));
  return amounts;
}

void add_recipes(Setup& setup) {
  auto& recipes = setup.world.add_resource<Recipes>();
  recipes.names = &setup.content.directory("recipe");
  for (const Definition& definition : setup.content.all("recipe"))
    recipes.list.push_back(read_recipe(setup, definition));
}

}  // namespace patina
