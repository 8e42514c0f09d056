#include "client/ui/inventory/item_menu.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

using CompartmentKind = Compartment::Kind;

constexpr std::size_t max_hosts = 4;

// The actions that move it whole, the likeliest first.
std::vector<ItemAction> moves_for(const ViewContext& context, const ItemView& items,
                                  const ItemPlacement& item, const std::string& drop_verb) {
  const EntityId own = context.avatar.id;
  const EntityId holder = holder_of(item.location);
  const Compartment* from = items.compartment_of(item);
  const bool is_gear = from != nullptr && from->is_gear();
  const std::vector<ItemPlacement> belongings = items.belongings_of(own);
  const auto is_own = [&](EntityId id) {
    return std::ranges::count(belongings, id, &ItemPlacement::id) > 0;
  };

  std::vector<ItemAction> actions;
  const auto add_stow = [&](std::string label, EntityId into) {
    actions.push_back({std::move(label), plan_stow(items, item, item.quantity, into)});
  };
  const Mirrored* storage = items.mirror().find(items.open_storage_of(context.avatar));
  if (!is_own(item.id)) {
    add_stow("Take", own);
  } else if (!drop_verb.empty()) {
    actions.push_back({capitalised(in_plain_words(drop_verb)), {{drop_verb, {item.id}}}});
  } else if (storage != nullptr && !is_own(storage->id)) {
    add_stow("Put in " + context.label_of(*storage), storage->id);
  }

  if (is_gear) {
    add_stow(from->kind == CompartmentKind::mount ? "Detach" : "Take off", own);
  } else if (has_slot_for(items, item, own, CompartmentKind::equipment)) {
    actions.push_back({"Wear", plan_wear(items, item, own)});
  }
  std::size_t hosts = 0;
  for (const ItemPlacement& host : belongings) {
    if (host.id != holder && has_slot_for(items, item, host.id, CompartmentKind::mount) &&
        ++hosts <= max_hosts)
      actions.push_back({"Attach to " + context.label_of(items.entity_of(host)),
                         plan_attach(items, item, host.id)});
  }
  if (is_gear || !is_own(item.id)) return actions;

  if (holder != own) {
    if (const auto fit = items.first_fit(item, own, CompartmentKind::container))
      actions.push_back({"Take out", plan_place(items, item, item.quantity, *fit)});
  } else if (PlannedRequest plan = plan_stow(items, item, item.quantity, own);
             !plan.outcome.empty()) {
    actions.push_back({"Put away", std::move(plan)});
  }
  return actions;
}

}  // namespace

std::vector<ItemAction> actions_for(const ViewContext& context, const ItemView& items,
                                    const ItemPlacement& item, const std::string& drop_verb) {
  std::vector<ItemAction> actions = moves_for(context, items, item, drop_verb);
  if (held(item.location) == nullptr) {
    if (items.has_container(item.id)) actions.push_back({"Open", {{"open", {item.id}}}});
    return actions;
  }
  if (item.quantity > 1)
    actions.push_back({"Split in half", plan_split(items, item, item.quantity / 2)});
  if (item.quantity > 3) actions.push_back({"Split off one", plan_split(items, item, 1)});
  if (item.quantity > 1) actions.push_back({"Drop one", plan_drop(item, 1)});
  actions.push_back({item.quantity > 1 ? "Drop all" : "Drop", plan_drop(item, item.quantity)});
  return actions;
}

std::optional<ItemAction> quick_move(const ViewContext& context, const ItemView& items,
                                     const ItemPlacement& item, const std::string& drop_verb) {
  std::vector<ItemAction> actions = moves_for(context, items, item, drop_verb);
  if (actions.empty()) return std::nullopt;
  return std::move(actions.front());
}

}  // namespace patina
