// One client's stream of deltas: follows its character, and writes what is new around it.
#pragma once

#include "server/replication/cue_queue.hpp"
#include "server/replication/knowledge.hpp"

namespace patina {

class Feed {
 public:
  // The publisher outlives this.
  Feed(Publisher& publisher, EntityId avatar, int view_metres);

  // Call once after every `Publisher::update`, while the avatar lives.
  void update();

  [[nodiscard]] bool has_news() const {
    return knowledge_.has_news() || motion_.has_news() || cues_.has_news();
  }
  // Whether something sent may yet turn out to be lost.
  [[nodiscard]] bool awaits_receipt() const {
    return knowledge_.awaits_receipt() || motion_.awaits_receipt() || cues_.awaits_receipt();
  }
  // The next delta, valid until the writer's next use. It passes `limit` only if one record does.
  std::string_view write(DeltaWriter& writer, DeltaHeader header, std::size_t limit);
  Result<> acknowledge(const Receipt& receipt);

  [[nodiscard]] Sequence last_sent() const { return next_sequence_ - 1; }
  [[nodiscard]] Sequence last_acknowledged() const { return acknowledged_; }

 private:
  void follow(const Notice& notice, const Horizon& before);
  template <class Visit>
  void each_only_in(const Horizon& in, const Horizon& out, const Visit& visit) const;

  Publisher& publisher_;
  EntityId avatar_;
  Horizon horizon_;
  Sequence next_sequence_ = 1;
  Sequence acknowledged_ = 0;
  Motion motion_;
  Knowledge knowledge_;
  CueQueue cues_;
  std::vector<EntityId> rested_;
};

}  // namespace patina
