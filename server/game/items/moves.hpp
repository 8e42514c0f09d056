// How an item changes its holder, slot or hand.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "server/game/items/inventory.hpp"

namespace patina {

struct Move {
  EntityId item{};
  Location to{};
  bool thrown = false;
  bool rotated = false;  // In a grid.
};

// Raised once a move is whole, for the item's behaviours.
struct ItemEvent {
  enum class Kind : std::uint8_t {
    picked_up,
    equipped,
    unequipped,
    stored,
    dropped,
    thrown,
    used,
    worn,
    taken_off,
    attached,
    detached
  };

  Kind kind{};
  EntityId item{};
  EntityId holder{};  // For an event of leaving, the one that it left.
};

// The events that a move from there would raise.
std::vector<ItemEvent> events_of(const Move& move, const Location& from);
// Those that it would raise besides, for what is worn or attached.
std::vector<ItemEvent> gear_events_of(const World& world, const Move& move, const Location& from);

// Asked before anything changes. An error cancels the move, and all that go with it.
struct MoveVetoes {
  std::vector<std::function<Result<>(const World&, const Move&)>> checks;
};

// Makes all the moves, in order, or none.
Result<> move_items(World& world, std::span<const Move> moves);
// Equipping an item stores the one before.
Result<> move_item(World& world, const Move& move);

// For an item that was there in an earlier world: it raises nothing, and no veto is asked.
Result<> put_back(World& world, EntityId item, const Location& location);
// The same for the place that it was saved in, whose slots may since have other numbers.
Result<> put_back_as_saved(World& world, EntityId item, const Location& saved);

// Puts all that an entity carries at its feet, but for its stashes. No veto can stop it.
void spill(World& world, EntityId holder);
// For an entity that is about to be despawned: spills it, and takes it out of its holder.
void release_items(World& world, EntityId id);

}  // namespace patina
