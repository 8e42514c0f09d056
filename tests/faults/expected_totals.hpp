// The simulator's own account of the goods: how many of each type were made, less those used. It
// goes by causes that it knows, such as a recipe or a meal, and never reads the engine's totals. So
// no move, split, merge or trade enters it, and one that changes a total fails the check.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "common/ids.hpp"
#include "common/result.hpp"

namespace patina {

class Setup;
class World;

using Counts = std::map<std::string, std::int64_t, std::less<>>;

inline bool is_goods(std::string_view type) { return type.starts_with("arena:goods_"); }

class ExpectedTotals {
 public:
  // `events` counts what has happened, by kind.
  explicit ExpectedTotals(Counts& events) : events_(events) {}

  // For each world in which the game goes on. This outlives it.
  void follow(Setup& setup);
  // Negative for what is used.
  void add(const std::string& type, std::int64_t made) { by_type[type] += made; }
  void note(const std::string& event) { ++events_[event]; }

  [[nodiscard]] Result<> check(const World& world) const;

  // A crash takes it back, with the world.
  Counts by_type;
  // While the operator despawns what it has already taken off.
  bool despawn_is_noted = false;

 private:
  void follow_uses(World& world);
  void follow_recipes(World& world);

  Counts& events_;
  // What is about to be used for the last time. It may be gone before the event comes.
  std::pair<EntityId, std::string> last_use_;
  std::uint64_t last_handover_ = 0;  // The settling in which an item last changed its holder.
};

}  // namespace patina
