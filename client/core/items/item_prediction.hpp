// Shows the moves that a player has asked for before the server has answered. A refusal takes one
// back.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "client/core/mirror.hpp"
#include "proto/wire/control.hpp"

namespace patina {

// Where an item is, and how many there are.
struct ItemPlacement {
  EntityId id{};  // None for the part of a stack that the server has yet to make.
  Location location{};
  bool rotated = false;
  int quantity = 1;  // 0 if it is gone.
  EntityId like{};   // The mirror's item that has its type and state.
};

ItemPlacement placement_of(const Mirrored& item, const Catalog& catalog);

// A request, and what should come of it.
struct PlannedRequest {
  Request request{};
  std::vector<ItemPlacement> outcome{};
};

class ItemPrediction {
 public:
  // After a success, the mirror has this long to show it. It may have turned out otherwise.
  static constexpr Time patience = std::chrono::milliseconds{600};
  static constexpr std::size_t max_pending = 64;

  // `number` is what Client::request gave.
  void expect(std::uint32_t number, std::vector<ItemPlacement> outcome);
  // After each of the client's updates.
  void follow(const Mirror& mirror, const Catalog& catalog, std::span<const Reply> replies,
              Time now);

  // The latest for each item.
  [[nodiscard]] std::vector<ItemPlacement> placements() const;

 private:
  struct Pending {
    std::uint32_t number = 0;
    std::vector<ItemPlacement> outcome{};
    std::optional<Time> granted_at{};
  };

  std::deque<Pending> pending_;
};

}  // namespace patina
