// How the world's room for characters stands, and what has been done about strangers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace patina {

struct JoinStats {
  std::size_t characters = 0;  // Of players, present or away.
  std::size_t max_characters = 0;
  std::size_t guests = 0;  // Those of them that may be removed to make room.
  bool has_room = true;    // For one more.
  std::uint64_t reclaimed = 0;
  std::uint64_t refused = 0;  // Connections that were sent away before they played.
  std::uint64_t unlogged_lines = 0;
};

}  // namespace patina
