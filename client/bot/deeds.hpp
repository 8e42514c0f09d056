// Counts what a player has really done, from the server's word on its inventory rather than from
// the buttons that it pressed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/core/client.hpp"

namespace patina {

struct Deeds {
  std::uint64_t shots = 0;
  std::uint64_t reloads = 0;
  std::uint64_t drops = 0;
  std::uint64_t pick_ups = 0;
};

class Witness {
 public:
  // Adds what has happened since the last call to `deeds`. The client must be playing.
  void watch(const Client& client, Deeds& deeds);

 private:
  struct Carried {
    EntityId id{};
    std::int64_t loaded = 0;
  };

  std::optional<Key> loaded_key_;
  std::vector<Carried> carried_;
};

}  // namespace patina
