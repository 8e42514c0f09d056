// Counts what a player has really done, from the server's word on its inventory rather than from
// the buttons that it pressed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/bot/kinds.hpp"
#include "client/core/client.hpp"

namespace patina {

struct ActionCounts {
  std::uint64_t shots = 0;
  std::uint64_t reloads = 0;
  std::uint64_t drops = 0;
  std::uint64_t pick_ups = 0;
  // As the player was shown them.
  std::uint64_t swings = 0;
  std::uint64_t supplies = 0;
  std::uint64_t fuses = 0;
  std::uint64_t throws = 0;
  std::uint64_t deaths = 0;
};

class ActionCounter {
 public:
  // Adds what has happened since the last call to `actions`. The client must be playing.
  void watch(const Client& client, std::span<const Cue> cues, ActionCounts& actions);

 private:
  struct Carried {
    EntityId id{};
    std::int64_t loaded = 0;
  };

  void count(const Cue& cue, const Catalog& catalog, ActionCounts& actions) const;

  std::optional<BotKeys> keys_;
  std::int64_t deaths_ = 0;
  std::vector<Carried> carried_;
};

}  // namespace patina
