// One entity that a client has yet to be told of.
#pragma once

#include <cstddef>
#include <cstdint>

#include "server/game/space/grid.hpp"
#include "server/replication/encoded.hpp"

namespace patina {

// When not all fits a client's budget, the first of these goes first.
enum class Priority : std::uint8_t {
  own,        // The player's character and items.
  character,  // With what it carries.
  object,     // Also an item that moves.
  stored,     // In a container.
  item,       // At rest on the ground.
};

struct PendingUpdate {
  enum class Kind : std::uint8_t {
    change,
    first_sight,  // The client is sure not to hold it.
    removal,
  };

  EntityId id{};
  // These two save a look at the cache, but only in the tick that they were made in.
  Encoded patch{};
  Key only_key{};
  Spot spot{};
  Priority priority = Priority::own;
  Kind kind = Kind::change;
};

// For tables that use a hash's low bits, in which keys that follow each other would cluster.
struct ScrambledHash {
  std::size_t operator()(std::uint64_t key) const { return key * 0x9E37'79B9'7F4A'7C15 >> 32U; }
  std::size_t operator()(EntityId id) const { return (*this)(raw(id)); }
};

}  // namespace patina
