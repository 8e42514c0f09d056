// Ticks and ids mean something only in their own world. This translates them for a journey.
#pragma once

#include <map>

#include "server/ecs/world.hpp"

namespace patina {

class Rebasing {
 public:
  // Ticks come to count from now, as in a PackedCharacter.
  static Rebasing out_of(const World& world) { return {world.now(), nullptr}; }
  // The reverse. An entity that has not come along becomes none. `new_ids` outlives this.
  static Rebasing into(const World& world, const std::map<EntityId, EntityId>& new_ids) {
    return {world.now(), &new_ids};
  }

  // `info` is null for a key that the world does not know.
  [[nodiscard]] Value apply(const Value& value, const KeyInfo* info) const;
  [[nodiscard]] Bundle apply(const Bundle& entry, const Fields& fields) const;

 private:
  Rebasing(Tick now, const std::map<EntityId, EntityId>* new_ids) : now_(now), new_ids_(new_ids) {}

  [[nodiscard]] Value apply(const Value& value, bool is_tick, const Field* field) const;
  template <class Number>
  [[nodiscard]] Number shifted(Number tick) const;

  Tick now_;
  const std::map<EntityId, EntityId>* new_ids_;
};

}  // namespace patina
