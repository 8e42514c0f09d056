#include "client/core/items/item_prediction.hpp"

#include <algorithm>

namespace patina {
namespace {

bool is_same_slot(const Location& one, const Location& other) {
  if (held(one) == nullptr || held(other) == nullptr) return holder_of(one) == holder_of(other);
  return *held(one) == *held(other);
}

bool has_come_true(const ItemPlacement& expected, const Mirror& mirror, const Catalog& catalog) {
  const Mirrored* item = mirror.find(expected.id);
  if (item == nullptr) return expected.quantity == 0;
  const ItemPlacement real = placement_of(*item, catalog);
  return is_same_slot(real.location, expected.location) && real.rotated == expected.rotated &&
         real.quantity == expected.quantity;
}

}  // namespace

ItemPlacement placement_of(const Mirrored& item, const Catalog& catalog) {
  const auto quantity = item.state.get<std::int64_t>(catalog.key(Role::quantity));
  return {item.id, item.location, item.state.get<bool>(catalog.key(Role::rotated)),
          static_cast<int>(std::clamp<std::int64_t>(quantity, 1, ItemTraits::max_stack)), item.id};
}

void ItemPrediction::expect(std::uint32_t number, std::vector<ItemPlacement> outcome) {
  if (outcome.empty()) return;
  if (pending_.size() == max_pending) pending_.pop_front();
  pending_.push_back({number, std::move(outcome)});
}

void ItemPrediction::follow(const Mirror& mirror, const Catalog& catalog,
                            std::span<const Reply> replies, Time now) {
  for (const auto& [number, answer] : replies) {
    const auto asked = std::ranges::find(pending_, number, &Pending::number);
    if (asked == pending_.end()) continue;
    if (!answer) {
      pending_.erase(asked);
      continue;
    }
    asked->granted_at = now;
    const auto* made = *answer ? std::get_if<EntityId>(&**answer) : nullptr;
    for (ItemPlacement& expected : asked->outcome) {
      if (expected.id == EntityId::none && made != nullptr) expected.id = *made;
    }
  }

  // The mirror may skip the outcome of one request, and show that of the next.
  const auto is_over = [&](const Pending& asked) {
    const auto is_shown = [&](const ItemPlacement& one) {
      return has_come_true(one, mirror, catalog);
    };
    return asked.granted_at &&
           (now - *asked.granted_at > patience || std::ranges::all_of(asked.outcome, is_shown));
  };
  pending_.erase(pending_.begin(),
                 std::find_if(pending_.rbegin(), pending_.rend(), is_over).base());
}

std::vector<ItemPlacement> ItemPrediction::placements() const {
  std::vector<ItemPlacement> all;
  for (const Pending& asked : pending_) {
    for (const ItemPlacement& expected : asked.outcome) {
      if (expected.id != EntityId::none)
        std::erase_if(all, [&](const ItemPlacement& earlier) { return earlier.id == expected.id; });
      all.push_back(expected);
    }
  }
  return all;
}

}  // namespace patina
