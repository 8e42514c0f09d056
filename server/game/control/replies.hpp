// What players are to be told of their requests and key presses in this tick. It is output alone:
// no rule reads it, and it is neither saved nor hashed.
#pragma once

#include <string>
#include <vector>

#include "proto/wire/control.hpp"
#include "server/ecs/scope.hpp"

namespace patina {

struct Replies {
  struct Entry {
    EntityId player{};
    Reply reply{};
  };

  std::vector<Entry> list;
};

// If a key press has failed, its player is told why. Gives whether it succeeded.
template <class Value>
bool explain_failure(Scope& scope, EntityId who, const Result<Value>& outcome) {
  if (outcome) return true;
  std::vector<Replies::Entry>& list = scope.write_resource<Replies>().list;
  // One press may be tried on a whole pile.
  if (list.empty() || list.back().player != who || list.back().reply.number != 0)
    list.push_back({who, {0, tl::unexpected(outcome.error())}});
  return false;
}

}  // namespace patina
