// The one rule for who is sent a held entity, and who its owner-only fields.
//
// A character's slots, gear, and what lies on a pad are on display, for all who see the holder. The
// contents of anything else go only to its root holder, and to those who have that container open.
#pragma once

#include <cstdint>

#include "common/location.hpp"
#include "server/ecs/entities.hpp"

namespace patina {

class World;

// All that the rule needs to know of one entity.
struct Exposure {
  // A container is named by its index, which is short and, among the living, as good as its id.
  static constexpr std::uint32_t on_display = 0;
  static constexpr std::uint32_t nested = ~std::uint32_t{0};  // Opening one would not show it.

  EntityId owner{};                      // The root holder, or itself.
  std::uint32_t container = on_display;  // That hides it.

  friend bool operator==(const Exposure&, const Exposure&) = default;
};

// It has a place.
Exposure exposure_of(const World& world, EntityId id);
// Of whatever is held there.
Exposure exposure_at(const World& world, Held place);

struct Viewer {
  EntityId avatar{};
  EntityId open_container{};

  // If it is also near enough, and not hidden by the fog of war.
  [[nodiscard]] bool may_see(Exposure entity) const {
    return entity.container == Exposure::on_display || owns(entity) ||
           entity.container == index_of(open_container);
  }
  [[nodiscard]] bool owns(Exposure entity) const { return entity.owner == avatar; }
};

}  // namespace patina
