// Ranks the players for the clients that ask. It costs nothing while none does.
#pragma once

#include <utility>
#include <vector>

#include "proto/wire/control.hpp"
#include "server/ecs/world.hpp"

namespace patina {

class Scoreboard {
 public:
  // The ranking is made anew at most this often, and one client is answered as often.
  static constexpr Time period = std::chrono::milliseconds{500};

  // By the most kills, then the fewest deaths, then the lowest id.
  Scores scores_for(const World& world, EntityId asker, Time now);

 private:
  void rank(const World& world);

  std::vector<std::pair<EntityId, Scores::Row>> ranking_;
  Time stale_at_{};
};

}  // namespace patina
