#include "server/game/crafting/crafting.hpp"

#include "server/game/control/replies.hpp"
#include "server/game/crafting/crafting_window.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/space.hpp"
#include "server/game/transactions/stowing.hpp"
#include "server/game/vetoes.hpp"

namespace patina {
namespace {

Result<> check_tools(const World& world, EntityId who, const Recipe& recipe) {
  if (recipe.station && !is_at_station(world, who, *recipe.station))
    return fail("you need to be at {}", label_of(world, *recipe.station));
  for (const TypeId tool : recipe.tools) {
    if (find_belonging(world, who, tool) == EntityId::none)
      return fail("you need {}", label_of(world, tool));
  }
  return {};
}

// The ingredients go first, so that the product may take their room.
Result<> follow_recipe(Transaction& crafting, EntityId who, const Recipe& recipe) {
  for (const auto& [type, quantity] : recipe.takes) PATINA_TRY(take(crafting, who, type, quantity));
  PATINA_TRY(check_tools(crafting.world(), who, recipe));
  for (const auto& [type, quantity] : recipe.gives) PATINA_TRY(give(crafting, who, type, quantity));
  return {};
}

Result<> make(World& world, EntityId who, const Recipe& recipe) {
  PATINA_TRY(ask_vetoes(world, Crafted{who, &recipe}));
  PATINA_TRY(transact(
      world, [&](Transaction& crafting) { return follow_recipe(crafting, who, recipe); },
      fmt::format("the recipe {} of {}", recipe.name, name_in_ledger(world, who))));
  world.raise(Crafted{who, &recipe});
  return {};
}

void finish(World& world, EntityId who) {
  const auto* crafting = world.find<Crafting>(who);
  if (crafting == nullptr || crafting->end > world.now() + 1) return;
  const auto recipe = find_recipe(world, crafting->recipe);
  world.remove<Crafting>(who);
  explain_failure(world, who,
                  recipe.and_then([&](const Recipe* found) { return make(world, who, *found); }));
}

void await_product(World& world, EntityId who) {
  world.at(world.get<Crafting>(who).end - 1, {who, finish});
}

Result<RequestValue> craft(World& world, EntityId who, std::span<const Argument> arguments) {
  const auto found = find_recipe(world, std::get<std::string>(arguments[0]));
  PATINA_TRY(found);
  const Recipe& recipe = **found;
  if (world.has<Crafting>(who)) return fail("you are already making something");
  PATINA_TRY(check_recipe(world, who, recipe));
  if (recipe.ticks == 0) return make(world, who, recipe).map([] { return RequestValue(); });

  PATINA_TRY(ask_vetoes(world, Crafted{who, &recipe}));
  PATINA_TRY(
      rehearse(world, [&](Transaction& trial) { return follow_recipe(trial, who, recipe); }));
  world.write<Crafting>(who) = {recipe.name, world.now(), world.now() + recipe.ticks};
  await_product(world, who);
  return {};
}

}  // namespace

Result<> check_recipe(const World& world, EntityId who, const Recipe& recipe) {
  for (const auto& [type, quantity] : recipe.takes)
    PATINA_TRY(check_spare(world, who, type, quantity));
  return check_tools(world, who, recipe);
}

void add_crafting(Setup& setup) {
  World& world = setup.world;
  add_recipes(setup);
  world.add_resource<Vetoes<Crafted>>();
  world.declare<Crafting>(is_not_the_world);
  add_verb(setup, {"craft", {{"RECIPE", ArgumentKind::text}}, craft});
  add_verb(setup,
           {"stop_crafting", {}, [](World& changed, EntityId who, std::span<const Argument>) {
              changed.remove<Crafting>(who);
              return Result<RequestValue>();
            }});
  const auto stop = [](World& changed, const auto& event) { changed.remove<Crafting>(event.id); };
  world.observe<Died>(stop);
  world.observe<Departed>(stop);
  world.observe<Spawned, Crafting>(
      [](World& changed, auto& event) { await_product(changed, event.id); });
  if (all_recipes(world).empty()) return;
  setup.catalog.meters.push_back({key_of<Crafting>("crafting_start"),
                                  key_of<Crafting>("crafting_end"), Meter::Kind::task, "Crafting",
                                  Emphasis::busy});
  add_crafting_window(setup);
}

}  // namespace patina
