// What one client should see, against what it is known to hold. The difference is what it is sent.
#pragma once

#include <vector>

#include "server/replication/motion.hpp"

namespace patina {

class Knowledge {
 public:
  Knowledge(Publisher& publisher, Motion& motion, EntityId avatar)
      : publisher_(publisher), motion_(motion), avatar_(avatar) {}
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;
  ~Knowledge();

  // These may be repeated. The first two also cover all that the entity carries.
  void show(EntityId id, Sequence next_sequence);
  void hide(EntityId id);
  // For an entity that is shown.
  void refresh(const Notice& notice, Sequence next_sequence);
  void close_track(EntityId id);

  [[nodiscard]] bool has_news() const { return !queue_.empty(); }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }
  // At least one record or removal, and more while they fit, the most urgent first.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit, const Horizon& horizon);
  void resolve(const Receipt& receipt);

 private:
  struct Known {
    Published* entity = nullptr;  // Null while its removal is on its way.
    Version confirmed = 0;        // The client holds this version, or `sent`.
    Version sent = 0;
    Sequence sent_in = 0;
    Track track = Motion::no_track;
    bool queued = false;
    bool ever_sent = false;
  };

  struct Queued {
    EntityId id{};
    Tick since{};
    Spot spot{};
    bool own = false;
  };

  struct Sent {
    Sequence sequence = 0;
    EntityId id{};
  };

  [[nodiscard]] bool owns(const Published& entity) const {
    return entity.id == avatar_ || entity.holder == avatar_;
  }
  void enqueue(EntityId id, Known& known);
  void open_track(Known& known, Sequence next_sequence);
  void close_track(Known& known);
  std::string_view record_for(Known& known);

  Publisher& publisher_;
  Motion& motion_;
  EntityId avatar_;
  IdMap<Known> known_;
  std::vector<Queued> queue_;
  Unconfirmed<Sent> sent_;
};

}  // namespace patina
