// The updates that have piled up for one client, at most one for each entity. Adding or taking
// one costs the same however many wait.
//
// There is a queue for each priority and block of tiles. Three turns in four go to the nearest
// queue of the highest priority, and the fourth to each queue in turn. A queue gives its newest and
// its oldest alternately. So a pile holds up neither what is elsewhere nor what comes after it, and
// nothing starves.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <tsl/robin_map.h>

#include "server/replication/pending_update.hpp"

namespace patina {

class Backlog {
 public:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  static constexpr int block_side = 4;
  static constexpr std::uint32_t turns_per_round = 4;

  struct Entry {
    EntityId id{};
    std::uint32_t tag = none;  // As it was added, until another update is merged with it.
    Priority priority{};
    PendingUpdate::Kind kind{};
  };

  explicit Backlog(std::size_t expected);

  // It is merged with any that waits for the same entity. A removal cancels a first sight.
  void add(const PendingUpdate& update, std::uint32_t tag = none);
  // Call between `add` and `next`, and when the client has moved.
  void rank_from(Spot centre);
  // It must not be empty.
  const Entry& next();
  // Takes what `next` has just given.
  void pop();

  [[nodiscard]] std::size_t size() const { return by_id_.size(); }
  [[nodiscard]] bool contains(EntityId id) const { return by_id_.contains(id); }
  // In no order.
  void list(std::vector<EntityId>& ids) const;

 private:
  struct Node {
    Entry entry{};
    std::uint32_t queue = none;
    std::uint32_t older = none;
    std::uint32_t newer = none;  // Or, while it is free, the next free one.
  };

  struct Queue {
    Spot middle{};  // Of its block.
    Priority priority{};
    bool removals = false;  // They have no block.
    bool newest_next = true;
    std::uint32_t oldest = none;
    std::uint32_t newest = none;

    [[nodiscard]] std::uint64_t key() const;
  };

  std::uint32_t queue_for(const Entry& entry, Spot spot);
  void link(std::uint32_t node, std::uint32_t queue);
  void unlink(std::uint32_t node);
  void erase(std::uint32_t node);
  std::uint32_t most_urgent_queue();
  std::uint32_t queue_in_turn();

  std::vector<Node> nodes_;
  std::uint32_t free_node_ = none;
  tsl::robin_map<EntityId, std::uint32_t, ScrambledHash> by_id_;

  std::vector<Queue> queues_;
  std::vector<std::uint32_t> free_queues_;
  tsl::robin_map<std::uint64_t, std::uint32_t, ScrambledHash> by_key_;
  std::vector<std::uint32_t> rotation_;  // All queues that are not free.
  std::size_t in_turn_ = 0;
  std::vector<std::uint64_t> heap_;  // Each is a rank, and a queue in the low half.
  bool is_ranked_ = false;
  Spot centre_{};

  std::uint32_t turn_ = 1;
  std::uint32_t next_ = none;
};

}  // namespace patina
