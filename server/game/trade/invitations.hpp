// Who may trade with whom, and asking to. A trade begins once each of two has asked the other.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Whether the two could trade now.
Result<> check_partners(const World& world, EntityId who, EntityId other);

// Gives whether the other had asked already. Both invitations are then over.
bool invite(World& world, EntityId who, EntityId other);
// Its own, and the last that it was given.
void forget_invitations(World& world, EntityId who);

// The last who has asked it, while that stands. EntityId::none if there is none.
EntityId trade_asker_of(const Scope& scope, EntityId who);

void add_invitations(Setup& setup);

}  // namespace patina
