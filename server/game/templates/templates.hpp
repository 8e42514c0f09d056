// Types as templates: their glyphs, and the levels whose spawn points draw them.
#pragma once

#include <optional>
#include <vector>

#include "common/random.hpp"
#include "server/game/setup.hpp"

namespace patina {

// What the spawn points of one level draw from.
class SpawnTable {
 public:
  void add(TypeId type, double frequency);
  // With a probability proportional to frequency. None if the table is empty.
  [[nodiscard]] std::optional<TypeId> draw(Random& random) const;
  [[nodiscard]] const std::vector<TypeId>& types() const { return types_; }

 private:
  std::vector<TypeId> types_;
  std::vector<double> running_totals_;
};

// Levels are counted from a map's first.
const SpawnTable& spawn_table(const Scope& scope, int level);

void add_templates(Setup& setup);

}  // namespace patina
