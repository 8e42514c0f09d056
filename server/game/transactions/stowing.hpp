// Finding room for items in a holder, and items of a type in it, as steps of a transaction.
#pragma once

#include <optional>

#include "server/game/transactions/transaction.hpp"

namespace patina {

// When to add to the stacks that are there: before looking for a free place, if there is none, or
// not at all.
enum class TopUp : std::uint8_t { first, last, never };

struct StowRules {
  TopUp top_up = TopUp::first;
  bool overflows = true;  // Into the bags that the holder wears.
  bool partly = false;    // It succeeds if any of the stack fits, and the rest stays where it is.
};

// Puts the item wherever the holder has room. Gives the stack that the last of it is now in. After
// a failure some may have gone in, so fail the transaction, unless `top_up` is `never`.
Result<EntityId> stow(Transaction& transaction, EntityId item, EntityId holder,
                      StowRules rules = {});

// Whether a pick-up could take one of that type. It does not compare the state of stacks.
bool has_room_for(const World& world, EntityId holder, const Type& type);
// False only if it has room for nothing at all.
bool may_have_room(const World& world, EntityId holder);

// One call makes at most this many stacks.
inline constexpr int max_given_stacks = 4096;

// Makes so many, and stows them.
Result<> give(Transaction& transaction, EntityId holder, TypeId type, int quantity);

// How many of that type it could give up: those in its containers and bags that hold nothing.
std::int64_t count_spare(const World& world, EntityId holder, TypeId type);
Result<> check_spare(const World& world, EntityId holder, TypeId type, int quantity);
// The stacks that those are in, the smallest first.
std::vector<EntityId> spare_stacks(const World& world, EntityId holder, TypeId type);
// Uses up so many of those.
Result<> take(Transaction& transaction, EntityId holder, TypeId type, int quantity);

// One that it carries or wears at any depth, outside its stashes. EntityId::none if there is none.
EntityId find_belonging(const World& world, EntityId holder, TypeId type);

}  // namespace patina
