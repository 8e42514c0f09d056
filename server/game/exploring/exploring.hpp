// What each player has seen of hidden levels.
#pragma once

#include <cstdint>
#include <vector>

#include "server/game/maps/maps.hpp"

namespace patina {

struct Explored {
  // A square of Layout::block_side tiles.
  struct Block {
    std::int64_t number = 0;
    std::uint64_t tiles = 0;  // A bit for each, row by row.

    static Fields fields() {
      return {field<&Block::number>(1, "block").opaque(),
              field<&Block::tiles>(2, "tiles").opaque()};
    }
  };

  std::vector<Block> blocks{};  // By rising number.

  static Fields fields() {
    return {list_field<&Explored::blocks>(82, "explored", Audience::server)};
  }
};

// The tiles that one character has seen, or has had revealed. Valid until the world changes.
class Knowledge {
 public:
  Knowledge(const Scope& scope, EntityId who);

  [[nodiscard]] bool has(int x, int y, int floor) const;
  // Of the block that this tile is in, as in Explored.
  [[nodiscard]] std::uint64_t block_around(int x, int y, int floor) const;

 private:
  const Explored* explored_;
  std::uint32_t revealed_ = 0;
};

void add_exploring(Setup& setup);

}  // namespace patina
