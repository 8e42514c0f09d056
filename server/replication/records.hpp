// The entities about which one client may be wrong: those it has yet to be told of, and those whose
// news it has yet to confirm. Of all others it holds just what is within its horizon, so nothing
// needs to be kept about them.
#pragma once

#include <vector>

#include "server/replication/publisher.hpp"
#include "server/replication/unconfirmed.hpp"
#include "server/replication/veil.hpp"

namespace patina {

class Records {
 public:
  // The veil, if there is one, outlives this.
  Records(Publisher& publisher, EntityId avatar, const Veil* veil)
      : publisher_(publisher), avatar_(avatar), veil_(veil) {}

  // Call before the tick's other calls.
  void resolve(const Receipt& receipt);
  // The entity will be sent as it is then: whole, or as a removal if it is out of view.
  void owe(EntityId id, Spot spot, bool own = false) {
    queue_.push_back({id, publisher_.tick(), spot, own});
  }
  void owe_removal(EntityId id, Spot spot) {
    queue_.push_back({.id = id, .since = publisher_.tick(), .spot = spot, .gone = true});
  }
  // The same, but the patch will do if the client is known to hold what came before it.
  void owe_patch(const Notice& notice);

  [[nodiscard]] bool has_news() const { return !queue_.empty(); }
  // An estimate.
  [[nodiscard]] std::size_t news_bytes() const { return queue_.size() * usual_record_bytes; }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // Adds those that are unsent or unconfirmed.
  void list_unsettled(std::vector<EntityId>& ids) const;

  // Brings forward the most urgent, about as many as fit the budget.
  void prioritise(const Horizon& horizon, std::size_t budget_bytes);
  // At least one, and more while they fit.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit, const Horizon& horizon);
  void prefetch_state() const;

 private:
  static constexpr std::size_t usual_record_bytes = 20;

  struct Owed {
    EntityId id{};
    Tick since{};
    Spot spot{};
    bool own = false;
    // These save a look at the shelf, but only in the tick `since`.
    bool gone = false;
    Encoded patch{};
    float urgency = 0;  // As of the last `prioritise`.
  };

  struct Sent {
    EntityId id{};
    Sequence sequence = 0;
    Spot spot{};
  };

  void drop_repeats();
  // Empty for a removal.
  std::string_view record_for(const Owed& owed, const Horizon& horizon);

  Publisher& publisher_;
  EntityId avatar_;
  const Veil* veil_;
  std::vector<Owed> queue_;
  std::size_t backlog_ = 0;   // How much of the queue is from before this tick's changes.
  std::size_t distinct_ = 0;  // Its length when it last had no repeats.
  Unconfirmed<Sent> sent_;
};

}  // namespace patina
