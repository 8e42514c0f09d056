#include "client/core/items/item_view.hpp"

#include <algorithm>

#include "common/items/occupancy.hpp"

namespace patina {
namespace {

// Deeper than a server allows. Under loss, a mirror may for a moment have a bag inside itself.
constexpr int max_depth = 10;

Slot slot_of(const ItemPlacement& item) { return held(item.location)->slot; }

Occupancy occupancy_of(const ItemView& view, const Compartment& grid,
                       std::span<const ItemPlacement> items) {
  Occupancy cells(grid);
  for (const ItemPlacement& item : items) {
    cells.cover(static_cast<Slot>(slot_of(item) - grid.first),
                view.look_of(item).footprint.turned(item.rotated));
  }
  return cells;
}

}  // namespace

ItemView::ItemView(const Catalog& catalog, const Mirror& mirror,
                   std::vector<ItemPlacement> predicted)
    : catalog_(catalog), mirror_(mirror), predicted_(std::move(predicted)) {
  for (ItemPlacement& item : predicted_) {
    if (mirror.find(item.id) != nullptr) item.like = item.id;
  }
  std::erase_if(predicted_,
                [&](const ItemPlacement& item) { return mirror.find(item.like) == nullptr; });
}

std::optional<ItemPlacement> ItemView::find(EntityId id) const {
  if (id == EntityId::none) return std::nullopt;
  const auto predicted = std::ranges::find(predicted_, id, &ItemPlacement::id);
  if (predicted != predicted_.end())
    return predicted->quantity > 0 ? std::optional(*predicted) : std::nullopt;
  const Mirrored* item = mirror_.find(id);
  return item != nullptr ? std::optional(placement_of(*item, catalog_)) : std::nullopt;
}

std::vector<ItemPlacement> ItemView::held_by(EntityId holder) const {
  std::vector<ItemPlacement> items;
  if (holder == EntityId::none) return items;
  for (const Mirrored* item : mirror_.carried_by(holder)) {
    if (std::ranges::count(predicted_, item->id, &ItemPlacement::id) == 0)
      items.push_back(placement_of(*item, catalog_));
  }
  for (const ItemPlacement& item : predicted_) {
    if (item.quantity > 0 && holder_of(item.location) == holder)
      items.insert(std::ranges::upper_bound(items, slot_of(item), {}, slot_of), item);
  }
  return items;
}

void ItemView::add_belongings(EntityId holder, int depth, std::vector<ItemPlacement>& found) const {
  constexpr std::size_t max_found = 65'536;
  for (const ItemPlacement& item : held_by(holder)) {
    if (look_of(item).traits.is_stash || found.size() == max_found) continue;
    found.push_back(item);
    if (depth < max_depth && !look_of(item).compartments.empty())
      add_belongings(item.id, depth + 1, found);
  }
}

std::vector<ItemPlacement> ItemView::belongings_of(EntityId holder) const {
  std::vector<ItemPlacement> found;
  add_belongings(holder, 0, found);
  return found;
}

std::span<const Compartment> ItemView::compartments_of(EntityId holder) const {
  const Mirrored* entity = mirror_.find(holder);
  if (entity == nullptr) return {};
  return catalog_.type(entity->type).compartments;
}

bool ItemView::has_container(EntityId holder) const {
  return std::ranges::any_of(compartments_of(holder), [](const Compartment& compartment) {
    return compartment.kind == Compartment::Kind::container && compartment.slots > 0;
  });
}

const Compartment* ItemView::compartment_of(const ItemPlacement& item) const {
  const Held* place = held(item.location);
  return place != nullptr ? compartment_at(compartments_of(place->holder), place->slot) : nullptr;
}

bool ItemView::is_within(EntityId id, EntityId holder) const {
  for (int depth = 0; depth < max_depth; ++depth) {
    const auto item = find(id);
    if (!item || held(item->location) == nullptr) return false;
    id = holder_of(item->location);
    if (id == holder) return true;
  }
  return false;
}

EntityId ItemView::open_storage_of(const Mirrored& character) const {
  const Mirrored* open =
      mirror_.find(character.state.get<EntityId>(catalog_.key(Role::open_container)));
  if (open == nullptr) return EntityId::none;
  const std::optional<TypeId> storage = catalog_.type(open->type).storage;
  if (!storage) return open->id;
  for (const Mirrored* item : mirror_.carried_by(character.id)) {
    if (item->type == *storage) return item->id;
  }
  return EntityId::none;
}

double ItemView::kilograms_of(const ItemPlacement& item) const {
  return to_kilograms(look_of(item).traits.weight) * item.quantity + kilograms_in(item.id);
}

double ItemView::kilograms_in(EntityId holder) const {
  double kilograms = 0;
  for (const ItemPlacement& item : belongings_of(holder))
    kilograms += to_kilograms(look_of(item).traits.weight) * item.quantity;
  return kilograms;
}

std::vector<ItemPlacement> ItemView::others_in(EntityId holder, const Compartment& compartment,
                                               EntityId except) const {
  std::vector<ItemPlacement> items = held_by(holder);
  std::erase_if(items, [&](const ItemPlacement& item) {
    return !compartment.has(slot_of(item)) || (except != EntityId::none && item.id == except);
  });
  return items;
}

bool ItemView::fits(const ItemPlacement& item, Fit fit, bool leaves) const {
  const auto [holder, slot] = fit.place;
  const Compartment* compartment = compartment_at(compartments_of(holder), slot);
  if (compartment == nullptr || !compartment->takes(look_of(item).traits) || holder == item.id ||
      is_within(holder, item.id)) {
    return false;
  }
  const auto others = others_in(holder, *compartment, leaves ? item.id : EntityId::none);
  if (compartment->columns == 0) return std::ranges::count(others, slot, slot_of) == 0;
  return occupancy_of(*this, *compartment, others)
      .is_free(static_cast<Slot>(slot - compartment->first),
               look_of(item).footprint.turned(fit.rotated));
}

std::optional<Fit> ItemView::first_fit(const ItemPlacement& item, EntityId holder,
                                       Compartment::Kind kind) const {
  if (holder == item.id || is_within(holder, item.id)) return std::nullopt;
  for (const Compartment& compartment : compartments_of(holder)) {
    if (compartment.kind != kind || !compartment.takes(look_of(item).traits)) continue;
    const auto others = others_in(holder, compartment, EntityId::none);
    if (compartment.columns > 0) {
      const auto room =
          occupancy_of(*this, compartment, others).first_free_either_way(look_of(item).footprint);
      if (room)
        return Fit{{holder, static_cast<Slot>(compartment.first + room->first)}, room->second};
      continue;
    }
    for (Slot slot = compartment.first; compartment.has(slot); ++slot) {
      if (std::ranges::count(others, slot, slot_of) == 0) return Fit{{holder, slot}};
    }
  }
  return std::nullopt;
}

}  // namespace patina
