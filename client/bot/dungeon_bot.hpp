// A bot's mind for hidden levels: it explores, fights what comes near, and makes for the exits and
// the goal. It knows only what its client has been sent.
#pragma once

#include <optional>
#include <vector>

#include "client/bot/kinds.hpp"
#include "client/core/client.hpp"
#include "common/space/path_finder.hpp"

namespace patina {

class DungeonBot {
 public:
  explicit DungeonBot(const Catalog& catalog);

  // Call once a tick, while the client is playing.
  Input decide(const Client& client, const Mirrored& self);

 private:
  // The nearest of each.
  struct Sights {
    const Mirrored* foe = nullptr;
    const Mirrored* loot = nullptr;
    const Mirrored* way_on = nullptr;
  };

  [[nodiscard]] Sights look(const Client& client, const Mirrored& self, const Ground& body) const;
  [[nodiscard]] bool wants(const Client& client, const Mirrored& item) const;
  // Reaches for an item of this kind. Gives whether it is in hand.
  bool hold(const Client& client, ItemKind kind, Input& input) const;
  // Without a goal, toward the nearest unknown tile.
  Vec2 heading(const Client& client, const Ground& body, std::optional<Vec2> goal);

  BotKeys keys_;
  Key health_;
  Key max_health_;
  Key team_;
  Key exit_;
  Key goal_;
  PathFinder finder_;
  std::vector<Waypoint> way_;
  Ticks ticks_ = 0;
  Ticks planned_at_ = 0;
  Angle aim_;
};

}  // namespace patina
