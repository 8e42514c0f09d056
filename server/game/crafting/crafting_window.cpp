#include "server/game/crafting/crafting_window.hpp"

#include <algorithm>
#include <map>

#include "server/game/crafting/crafting.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/transactions/stowing.hpp"
#include "server/game/windows/windows.hpp"

namespace patina {
namespace {

using Flow = Widget::Flow;
using Style = Widget::Style;

constexpr const char* window_name = "crafting";
// Those that can be made come first.
constexpr std::size_t max_listed = 200;

// What one character has, looked up once for all recipes.
class Means {
 public:
  Means(const World& world, EntityId who) : world_(world), who_(who) {
    for (const EntityId item : stored_within(world, who)) {
      if (carried_by(world, item).empty())
        spare_[world.type_of(item).id] += quantity_of(world, item);
    }
  }

  std::int64_t spare(TypeId type) { return spare_[type]; }
  bool has_tool(TypeId type) {
    if (!tools_.contains(type)) tools_[type] = find_belonging(world_, who_, type) != EntityId::none;
    return tools_[type];
  }
  bool is_at(TypeId station) {
    if (!stations_.contains(station)) stations_[station] = is_at_station(world_, who_, station);
    return stations_[station];
  }
  bool suffice(const Recipe& recipe) {
    return std::ranges::all_of(
               recipe.takes,
               [&](const Amount& part) { return spare(part.type) >= part.quantity; }) &&
           std::ranges::all_of(recipe.tools, [&](TypeId tool) { return has_tool(tool); }) &&
           (!recipe.station || is_at(*recipe.station));
  }

 private:
  const World& world_;
  EntityId who_;
  std::map<TypeId, std::int64_t> spare_;
  std::map<TypeId, bool> tools_;
  std::map<TypeId, bool> stations_;
};

Widget recipe_row(const World& world, const Recipe& recipe, Means& means,
                  const Crafting* crafting) {
  // What it has is one line, and what it lacks another.
  std::string had;
  std::string lacking;
  const auto list = [&](bool has, const std::string& need) {
    std::string& line = has ? had : lacking;
    line += (line.empty() ? "" : ", ") + need;
  };
  for (const auto& [type, quantity] : recipe.takes) {
    const bool has = means.spare(type) >= quantity;
    list(has, has ? fmt::format("{} {}", quantity, label_of(world, type))
                  : fmt::format("{} {} (you have {})", quantity, label_of(world, type),
                                means.spare(type)));
  }
  for (const TypeId tool : recipe.tools)
    list(means.has_tool(tool), label_of(world, tool) + " as a tool");
  if (recipe.station)
    list(means.is_at(*recipe.station), label_of(world, *recipe.station) + " nearby");

  Widget lines = box_widget(Flow::column, {text_widget(recipe.label)});
  if (recipe.ticks > 0)
    lines.children[0].text += fmt::format(" ({:.3g} s)", world.rate().seconds(recipe.ticks));
  Widget button = button_widget("Make", recipe.name, {"craft", {recipe.name}},
                                lacking.empty() && crafting == nullptr);
  if (crafting != nullptr && crafting->recipe == recipe.name) {
    const auto ticks = static_cast<double>(std::max<Ticks>(crafting->end - crafting->start, 1));
    lines.children.push_back({.kind = Widget::Kind::bar,
                              .share = static_cast<double>(world.now() - crafting->start) / ticks});
    button = button_widget("Stop", "stop", {"stop_crafting"});
  } else if (!had.empty()) {
    lines.children.push_back(text_widget(had, Style::faint));
  }
  if (!lacking.empty()) lines.children.push_back(text_widget("Needs " + lacking, Style::bad));
  const auto [product, quantity] = recipe.gives.front();
  return box_widget(Flow::row,
                    {item_widget(world, product, quantity), std::move(lines), std::move(button)});
}

Widget build_crafting(const World& world, EntityId viewer) {
  Means means(world, viewer);
  std::vector<const Recipe*> recipes;
  for (const Recipe& recipe : all_recipes(world)) recipes.push_back(&recipe);
  // A short list keeps its order, so that no button moves from under the cursor.
  if (recipes.size() > max_listed) {
    std::ranges::stable_partition(recipes, [&](const Recipe* one) { return means.suffice(*one); });
    recipes.resize(max_listed);
  }

  const auto* crafting = world.find<Crafting>(viewer);
  Widget root{.text = "Crafting"};
  for (const Recipe* recipe : recipes)
    root.children.push_back(recipe_row(world, *recipe, means, crafting));
  return root;
}

Result<> open(World& world, EntityId who, EntityId /*station*/) {
  show_window(world, who, window_name);
  return {};
}

}  // namespace

void add_crafting_window(Setup& setup) {
  add_window(setup, {window_name, build_crafting});
  add_verb(setup, {"recipes", {}, [](World& world, EntityId who, std::span<const Argument>) {
                     show_window(world, who, window_name);
                     return Result<RequestValue>();
                   }});
  setup.catalog.shortcuts.push_back({"Craft", "recipes"});

  // Once the other features have made their objects interactive.
  setup.finally([&setup] {
    for (const Recipe& recipe : all_recipes(setup.world)) {
      if (!recipe.station) continue;
      Type& station = setup.world.types()[raw(*recipe.station)];
      if (setup.section_of(station) == "object" && !is_interactive(station))
        make_interactive(setup, station, "craft", open);
    }
  });
}

}  // namespace patina
