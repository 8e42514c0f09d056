// What a player can do with one item: the entries of its context menu, and its quick move.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/items/item_plans.hpp"
#include "client/view/view_context.hpp"

namespace patina {

struct ItemAction {
  std::string label{};
  PlannedRequest plan{};
};

// `drop_verb` is that of a window which takes items, such as a trade's. It may be empty.
std::vector<ItemAction> actions_for(const ViewContext& context, const ItemView& items,
                                    const ItemPlacement& item, const std::string& drop_verb);

// To the other side: into or out of the open container, into a trade, on or off the body, or
// between the slots and a bag.
std::optional<ItemAction> quick_move(const ViewContext& context, const ItemView& items,
                                     const ItemPlacement& item, const std::string& drop_verb);

}  // namespace patina
