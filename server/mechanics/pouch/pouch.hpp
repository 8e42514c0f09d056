// Loose ammunition: a count for each projectile type. It takes no slot.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

struct Pouch : OpenComponent {
  static constexpr Audience audience = Audience::owner;
  static constexpr int max_rounds = 1'000'000;  // Of one type.
  // At a time, so that its owner's record fits a datagram.
  static constexpr std::size_t max_kinds = 32;
};

// For the projectile type with this number.
Key pouch_key(Setup& setup, std::size_t projectile);

int rounds_in_pouch(const Scope& scope, EntityId owner, Key key);
// Whether it could hold that many in all.
bool pouch_takes(const Scope& scope, EntityId owner, Key key, int rounds);
void set_rounds_in_pouch(Scope& scope, EntityId owner, Key key, int rounds);

void add_pouch(Setup& setup);

}  // namespace patina
