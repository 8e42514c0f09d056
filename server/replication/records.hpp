// The entities about which one client may be wrong: those it has yet to be told of, and those whose
// news it has yet to confirm. Of all others it holds just what is within its horizon, so nothing
// needs to be kept about them.
#pragma once

#include <vector>

#include "server/replication/debts.hpp"
#include "server/replication/prefetch_queue.hpp"
#include "server/replication/publisher.hpp"
#include "server/replication/unconfirmed.hpp"
#include "server/replication/veil.hpp"

namespace patina {

class Records {
 public:
  // The horizon, and the veil if there is one, outlive this.
  Records(Publisher& publisher, EntityId avatar, const Horizon& horizon, const Veil* veil,
          std::vector<Debt>& spare)
      : publisher_(publisher),
        avatar_(avatar),
        horizon_(horizon),
        veil_(veil),
        debts_(publisher.world().rate(), spare) {}

  // Call before the tick's other calls.
  void resolve(const Receipt& receipt);
  // The entity will be sent as it is then: whole, or as a removal if it is out of view.
  void owe(EntityId id, Spot spot, bool own = false) {
    debts_.add({.id = id, .since = publisher_.beat(), .rank = own ? Debt::own : rank_of(spot)});
  }
  void owe_removal(EntityId id, Spot spot) {
    debts_.add({.id = id, .since = publisher_.beat(), .rank = rank_of(spot), .gone = true});
  }
  // The same, but the patch will do if the client is known to hold what came before it, or if
  // it overwrites all that is in doubt.
  void owe_patch(const Notice& notice);

  [[nodiscard]] bool has_news() const { return !debts_.all().empty(); }
  // An estimate.
  [[nodiscard]] std::size_t news_bytes() const { return debts_.all().size() * usual_record_bytes; }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // Adds those that are unsent or unconfirmed.
  void list_unsettled(std::vector<EntityId>& ids) const;

  // For when not all may fit the tick's budget.
  void prioritise() { debts_.arrange(); }
  // At least one, and more while they fit.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit);
  void list_state(PrefetchQueue& queue) const;

 private:
  static constexpr std::size_t usual_record_bytes = 12;

  struct Sent {
    EntityId id{};
    Sequence sequence = 0;
    Key only_key{};  // If it was a patch of that alone.
    std::uint8_t rank = 0;
  };

  [[nodiscard]] std::uint8_t rank_of(Spot spot) const {
    return static_cast<std::uint8_t>(horizon_.tiles_to(spot) + 1);
  }
  // Empty for a removal.
  std::string_view present_record(EntityId id);

  Publisher& publisher_;
  EntityId avatar_;
  const Horizon& horizon_;
  const Veil* veil_;
  Debts debts_;
  std::size_t backlog_ = 0;  // How many of them are from before this tick's changes.
  Unconfirmed<Sent> sent_;
};

}  // namespace patina
