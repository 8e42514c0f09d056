// The world of the fault simulator: a small map with a short view, full of treasures that nothing
// in the game may ever make or use up, with goods that it does, and a mod that is rewritten as it
// runs.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "server/sim/simulation.hpp"
#include "tests/faults/expected_totals.hpp"
#include "tests/faults/plants.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {

struct Type;

bool is_treasure(const Type& type);

class Arena {
 public:
  static constexpr int treasure_count = 200;

  Arena(std::uint64_t seed, Plant plant);

  // `on_loaded` is called with a saved world, before anything has run in it.
  [[nodiscard]] SimOptions options(const std::function<void(const World&)>& on_loaded) const;
  void populate(Simulation& simulation);
  // One of an operator's random commands.
  void meddle(Simulation& simulation);
  // Edits the pack, which numbers its types and keys anew, and reloads it. Now and then the edit
  // has an error, and must be refused.
  Result<> rewrite(Simulation& simulation);
  // Whether the pack now has the smaller containers, into which a load may move items.
  [[nodiscard]] bool is_cramped() const { return cramped_; }
  // The audit, and that each treasure exists once, under the id that it has always had.
  [[nodiscard]] Result<> check(const World& world) const;

 private:
  void write_pack(bool broken);
  std::string spot();

  std::uint64_t seed_;
  Plant plant_;
  Random random_;
  TempFolder pack_;
  int edition_ = 0;
  bool cramped_ = false;
  std::vector<EntityId> treasures_;
};

// Of all that a save must hold, by names, and from a scan of its own.
std::uint64_t digest_of(const World& world);

}  // namespace patina
