// What players can ask to do with items. Each request is one transaction.
#pragma once

#include "server/game/requests/requests.hpp"
#include "server/game/transactions/transaction.hpp"

namespace patina {

// One request, for the verbs of this folder.
struct ItemRequest {
  Transaction& transaction;
  const World& world;
  EntityId who;
  std::span<const Argument> arguments;

  [[nodiscard]] EntityId entity(std::size_t at) const { return std::get<EntityId>(arguments[at]); }
  [[nodiscard]] std::optional<int> number(std::size_t at) const {
    if (at >= arguments.size()) return std::nullopt;
    return static_cast<int>(std::get<std::int64_t>(arguments[at]));
  }
  // So many of a stack: itself if that is all or if there is no count, and else a part of it.
  [[nodiscard]] Result<EntityId> some_of(EntityId stack, std::optional<int> count) const;
};

// Its first argument is an item, whose access is checked.
using ItemVerb = Result<RequestValue> (*)(const ItemRequest&);
void add_item_verb(Setup& setup, std::string name, std::vector<Verb::Parameter> parameters,
                   ItemVerb verb);

// move, stow, place, swap, drop, split, merge
void add_item_verbs(Setup& setup);
// wear, attach
void add_gear_verbs(Setup& setup);
// sort
void add_sorting(Setup& setup);

}  // namespace patina
