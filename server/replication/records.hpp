// The entities about which one client may be wrong: those it has yet to be told of, and those whose
// news it has yet to confirm. Of all others it holds just what is within its interest area, so
// nothing needs to be kept about them.
#pragma once

#include <vector>

#include "server/replication/fog_of_war.hpp"
#include "server/replication/pending_updates.hpp"
#include "server/replication/prefetch_queue.hpp"
#include "server/replication/publisher.hpp"
#include "server/replication/unconfirmed.hpp"

namespace patina {

class Records {
 public:
  // The viewer, the interest area, and the fog of war if there is one, outlive this.
  Records(const Publisher& publisher, const Viewer& viewer, const InterestArea& area,
          const FogOfWar* fog)
      : publisher_(publisher), viewer_(viewer), area_(area), fog_(fog) {}

  // Call before the tick's other calls.
  void resolve(const Receipt& receipt);
  // The entity will be sent as it is then: whole, or as a removal if it is out of view.
  void queue_update(EntityId id, Spot spot, Priority priority) {
    pending_.add({.id = id, .spot = spot, .priority = priority});
  }
  // With its usual priority, unless it is the player's own.
  void queue_update(EntityId id, Spot spot, bool own) {
    queue_update(id, spot, own ? Priority::own : publisher_.cache().priority_of(id));
  }
  // For a resting item that the client does not hold. If it goes before it is sent, nothing is.
  void queue_first_sight(EntityId id, Spot spot) {
    pending_.add({.id = id, .spot = spot, .priority = Priority::item, .kind = Kind::first_sight});
  }
  void queue_removal(EntityId id, Priority priority) {
    pending_.add({.id = id, .priority = priority, .kind = Kind::removal});
  }
  // As `queue_update`, but the patch will do if the client is known to hold what came before it, or
  // if it overwrites all that is in doubt.
  void queue_patch(const Notice& notice);

  [[nodiscard]] bool has_news() const { return pending_.size() > 0; }
  // An estimate.
  [[nodiscard]] std::size_t news_bytes() const { return pending_.size() * usual_record_bytes; }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // Adds those that are unsent or unconfirmed.
  void list_unsettled(std::vector<EntityId>& ids) const;

  // Call after the tick's last `queue_update`.
  void finish_queueing(bool all_fit, std::vector<PendingUpdate>& spare) {
    pending_.finish_adding(area_.from, all_fit, spare);
  }
  // At least one, and more while they fit.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit, CacheOverlay& overlay);
  void list_state(PrefetchQueue& queue) const;

 private:
  using Kind = PendingUpdate::Kind;

  static constexpr std::size_t usual_record_bytes = 12;

  struct Sent {
    EntityId id{};
    Sequence sequence = 0;
    Key only_key{};  // If it was a patch of that alone.
    Priority priority{};
  };

  // Empty for a removal.
  std::string_view present_record(EntityId id, CacheOverlay& overlay) const;

  const Publisher& publisher_;
  const Viewer& viewer_;
  const InterestArea& area_;
  const FogOfWar* fog_;
  PendingUpdates pending_;
  // How many of them are from before this tick's changes, and how many of those are listed.
  std::uint32_t older_ = 0;
  std::uint32_t older_listed_ = 0;
  Unconfirmed<Sent> sent_;
};

}  // namespace patina
