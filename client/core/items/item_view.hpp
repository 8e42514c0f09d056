// The items in a mirror, with the moves that are predicted, and where the rules let them go.
#pragma once

#include <optional>
#include <vector>

#include "client/core/items/item_prediction.hpp"

namespace patina {

// A place in a holder, and how an item would lie there.
struct Fit {
  Held place{};
  bool rotated = false;
};

// Valid until the client's next update.
class ItemView {
 public:
  ItemView(const Catalog& catalog, const Mirror& mirror, std::vector<ItemPlacement> predicted = {});

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const Mirror& mirror() const { return mirror_; }

  // These are for what the view has given.
  [[nodiscard]] const Mirrored& entity_of(const ItemPlacement& item) const {
    return *mirror_.find(item.like);
  }
  [[nodiscard]] const TypeLook& look_of(const ItemPlacement& item) const {
    return catalog_.type(entity_of(item).type);
  }

  [[nodiscard]] std::optional<ItemPlacement> find(EntityId id) const;
  // By slot.
  [[nodiscard]] std::vector<ItemPlacement> held_by(EntityId holder) const;
  // All that it carries and wears at any depth, outside its stashes, each before its contents.
  [[nodiscard]] std::vector<ItemPlacement> belongings_of(EntityId holder) const;
  // Empty for an entity that is out of view.
  [[nodiscard]] std::span<const Compartment> compartments_of(EntityId holder) const;
  // Whether any of those is a container with slots.
  [[nodiscard]] bool has_container(EntityId holder) const;
  // Null on the ground.
  [[nodiscard]] const Compartment* compartment_of(const ItemPlacement& item) const;
  [[nodiscard]] bool is_within(EntityId id, EntityId holder) const;

  // What holds the items that the character finds in its open container. None if there is none.
  [[nodiscard]] EntityId open_storage_of(const Mirrored& character) const;

  // With all in it that is in view.
  [[nodiscard]] double kilograms_of(const ItemPlacement& item) const;
  [[nodiscard]] double kilograms_in(EntityId holder) const;

  // With `leaves`, the item's present cells count as free. Weight is left to the server.
  [[nodiscard]] bool fits(const ItemPlacement& item, Fit fit, bool leaves) const;
  // The first in the holder's compartments of that kind.
  [[nodiscard]] std::optional<Fit> first_fit(const ItemPlacement& item, EntityId holder,
                                             Compartment::Kind kind) const;

 private:
  void add_belongings(EntityId holder, int depth, std::vector<ItemPlacement>& found) const;
  [[nodiscard]] std::vector<ItemPlacement> others_in(EntityId holder,
                                                     const Compartment& compartment,
                                                     EntityId except) const;

  const Catalog& catalog_;
  const Mirror& mirror_;
  std::vector<ItemPlacement> predicted_;
};

}  // namespace patina
