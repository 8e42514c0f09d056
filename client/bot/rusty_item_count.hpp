// Counts the distinct rusty items that clients have in view over time.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_set>

#include "client/core/client.hpp"

namespace patina {

class RustyItemCount {
 public:
  // The count stops here.
  static constexpr std::size_t max_count = 10'000'000;

  // Searches the next `count` of the clients' mirrors, going round. A search is too slow to do for
  // every bot of a crowd on every tick, and need not be: rust stays, and their views overlap.
  void search(std::span<const Client* const> clients, std::size_t count);

  [[nodiscard]] std::size_t count() const { return seen_.size(); }

 private:
  std::unordered_set<EntityId> seen_;
  std::size_t turn_ = 0;
};

}  // namespace patina
