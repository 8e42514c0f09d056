#include "server/game/npc_items/npc_items.hpp"

#include <algorithm>

#include "server/game/chests/stashes.hpp"
#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/crafting/crafting.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/npcs/queries.hpp"
#include "server/game/npcs/trees.hpp"
#include "server/game/trade/invitations.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

// Of moves in one thought.
constexpr std::size_t max_requests = 64;

// It is applied later in this tick, so the next thought sees what came of it.
Progress ask(const Agent& agent, std::string verb, std::vector<Argument> arguments = {}) {
  agent.world.write_resource<Intents>().requests.push_back(
      {agent.id, {std::move(verb), std::move(arguments)}});
  return Progress::running;
}

bool has_free_slot(const World& world, EntityId host, Compartment::Kind kind, EntityId item) {
  const auto* capacity = world.part<Capacity>(host);
  return capacity != nullptr && host != item &&
         std::ranges::any_of(capacity->compartments, [&](const Compartment& slot) {
           return slot.kind == kind && slot.takes(world.part<Item>(item)->traits) &&
                  items_in(world, host, slot).empty();
         });
}

Progress gear_up(Agent& agent) {
  if (!agent.fresh) return Progress::success;
  const World& world = agent.world;
  for (const EntityId item : stored_within(world, agent.id)) {
    if (has_free_slot(world, agent.id, Compartment::Kind::equipment, item))
      return ask(agent, "wear", {item});
    for (const EntityId host : belongings_of(world, agent.id)) {
      if (has_free_slot(world, host, Compartment::Kind::mount, item))
        return ask(agent, "attach", {item, host});
    }
  }
  return Progress::failure;
}

const Recipe* recipe_named(Setup& setup, const Reader& reader) {
  const auto recipe = find_recipe(setup.world, reader.text(), reader.pack());
  if (!recipe) reader.reject(recipe.error());
  return recipe.value_or(nullptr);
}

Task read_craft(Setup& setup, const Reader& reader) {
  return [recipe = recipe_named(setup, reader)](Agent& agent) {
    if (agent.world.has<Crafting>(agent.id)) return Progress::running;
    if (!agent.fresh) return Progress::success;
    if (!check_recipe(agent.world, agent.id, *recipe)) return Progress::failure;
    return ask(agent, "craft", {recipe->name});
  };
}

// Opens the query's best result, moves what it can, and closes it again.
template <bool takes>
Task read_transfer(Setup& setup, const Reader& reader) {
  return [query = query_named(setup, reader)](Agent& agent) {
    if (!agent.fresh) return Progress::success;
    const World& world = agent.world;
    const EntityId container = best_found(agent, query);
    if (container == EntityId::none) return Progress::failure;
    const std::span<const EntityId> inside =
        carried_by(world, storage_of(world, agent.id, container));
    std::vector<EntityId> items =
        takes ? std::vector(inside.begin(), inside.end()) : stored_within(world, agent.id);
    std::erase(items, equipped_by(world, agent.id));
    if (items.empty()) return Progress::failure;
    items.resize(std::min(items.size(), max_requests));
    ask(agent, "open", {container});
    for (const EntityId item : items) ask(agent, "stow", {item, takes ? agent.id : container});
    return ask(agent, "close");
  };
}

bool can_spare_all(const Agent& agent, const std::vector<Amount>& amounts) {
  return std::ranges::all_of(amounts, [&](const Amount& amount) {
    return count_spare(agent.world, agent.id, amount.type) >= amount.quantity;
  });
}

std::int64_t count_offered(const World& world, EntityId who, TypeId type) {
  std::int64_t count = 0;
  for (const EntityId item : offers_of(world, who))
    count += world.type_of(item).id == type ? quantity_of(world, item) : 0;
  return count;
}

// One step toward offering exactly that many. Failure if it has too few.
Progress offer_more(const Agent& agent, const Amount& amount) {
  const World& world = agent.world;
  const std::int64_t missing = amount.quantity - count_offered(world, agent.id, amount.type);
  if (missing <= 0) return Progress::success;
  std::vector<EntityId> stacks = spare_stacks(world, agent.id, amount.type);
  for (const EntityId offered : offers_of(world, agent.id)) std::erase(stacks, offered);
  if (stacks.empty()) return Progress::failure;
  if (quantity_of(world, stacks.front()) > missing)
    return ask(agent, "split", {stacks.front(), missing});
  return ask(agent, "offer", {stacks.front()});
}

// A trade moves all that is offered, so an offer above the price is no better than one below it.
bool offers_exactly(const World& world, EntityId who, const std::vector<Amount>& price) {
  const auto is_asked_for = [&](EntityId item) {
    return std::ranges::count(price, world.type_of(item).id, &Amount::type) > 0 &&
           carried_by(world, item).empty();
  };
  return std::ranges::all_of(offers_of(world, who), is_asked_for) &&
         std::ranges::all_of(price, [&](const Amount& amount) {
           return count_offered(world, who, amount.type) == amount.quantity;
         });
}

// Takes the buyer's acceptance back, and tells it why.
void state_price(World& world, EntityId buyer, const std::vector<Amount>& price) {
  std::string list;
  for (const auto& [type, quantity] : price)
    list +=
        fmt::format("{}{} {}", list.empty() ? "exactly " : ", ", quantity, label_of(world, type));
  world.write<Trading>(buyer).accepted = false;
  explain_failure(world, buyer, Result<>(fail("they want {}", list.empty() ? "nothing" : list)));
}

// It answers whoever asks to trade, offers `gives`, and accepts once it is offered `takes`.
Task read_barter(Setup& setup, const Reader& reader) {
  return [takes = read_amounts(setup, reader["takes"]),
          gives = read_amounts(setup, reader["gives"])](Agent& agent) {
    const World& world = agent.world;
    const auto* trading = world.find<Trading>(agent.id);
    if (trading == nullptr) {
      const EntityId asker = trade_asker_of(world, agent.id);
      if (!agent.fresh) return Progress::success;
      if (!check_partners(world, agent.id, asker) || !can_spare_all(agent, gives))
        return Progress::failure;
      return ask(agent, "trade", {asker});
    }
    for (const Amount& amount : gives) {
      const Progress offered = offer_more(agent, amount);
      if (offered == Progress::failure) return ask(agent, "decline");
      if (offered == Progress::running) return offered;
    }
    if (offers_exactly(world, trading->partner, takes)) {
      if (!trading->accepted) ask(agent, "accept", {std::int64_t{trading->version}});
    } else if (world.get<Trading>(trading->partner).accepted) {
      state_price(agent.world, trading->partner, takes);
    }
    return Progress::running;
  };
}

Guard read_carries(Setup& setup, const Reader& reader) {
  return [amounts = read_amounts(setup, reader)](const Agent& agent) {
    return can_spare_all(agent, amounts);
  };
}

}  // namespace

void add_npc_items(Setup& setup) {
  auto& words = setup.world.write_resource<TreeWords>();
  words.tasks.add("gear_up", [](Setup&, const Reader& reader) -> Task {
    std::ignore = reader.flag(true);
    return gear_up;
  });
  words.tasks.add("craft", read_craft);
  words.tasks.add("take_from", read_transfer<true>);
  words.tasks.add("store_in", read_transfer<false>);
  words.tasks.add("barter", read_barter);
  words.conditions.add("carries", read_carries);
}

}  // namespace patina
