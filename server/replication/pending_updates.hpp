// The entities that one client has yet to be told of. They are a plain list while they are few and
// soon sent, which costs least. Beyond that they move to a Backlog, until that is empty.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "server/replication/backlog.hpp"

namespace patina {

class PendingUpdates {
 public:
  // A usual view fits these, with the removal of the one before it.
  static constexpr std::size_t max_listed = 2048;
  static constexpr int max_listed_ticks = 15;

  // Call before each tick's other calls.
  void begin_tick();
  // A `push_back` would read back the fields that were just stored, which stalls.
  void add(const PendingUpdate& update) { list_.emplace_back() = update; }
  // Call after the tick's last `add`. `centre` is where the client is, and `spare` is memory to
  // sort in.
  void finish_adding(Spot centre, bool all_fit, std::vector<PendingUpdate>& spare);

  // It must not be empty.
  PendingUpdate next() { return backlog_ ? next_of_backlog() : list_.back(); }
  // Takes what `next` has just given.
  void pop() { backlog_ ? backlog_->pop() : list_.pop_back(); }

  [[nodiscard]] std::size_t size() const {
    return (is_filed_ ? 0 : list_.size()) + (backlog_ ? backlog_->size() : 0);
  }
  // Those that are not in the backlog. The next, or the last added, is at the back.
  [[nodiscard]] std::span<const PendingUpdate> listed() const {
    return {list_.data(), is_filed_ ? 0 : list_.size()};
  }
  [[nodiscard]] bool is_in_backlog(EntityId id) const { return backlog_ && backlog_->contains(id); }
  void list_ids(std::vector<EntityId>& ids) const;

 private:
  void sort(Spot centre, std::vector<PendingUpdate>& spare);
  PendingUpdate next_of_backlog();

  std::vector<PendingUpdate> list_;
  std::unique_ptr<Backlog> backlog_;
  std::uint32_t sorted_ = 0;        // How many of the first are in order.
  std::uint16_t listed_ticks_ = 0;  // Since the list was last empty.
  bool is_filed_ = false;  // Whether the backlog has this tick's list, by their places as tags.
};

}  // namespace patina
