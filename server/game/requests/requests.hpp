// Verbs: all that a player can ask for beyond walking, aiming and buttons. A feature adds one here,
// and clients, the console and recordings then carry it with no change.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "common/range.hpp"
#include "common/request.hpp"
#include "server/game/setup.hpp"

namespace patina {

struct Verb {
  struct Parameter {
    std::string name{};  // As in the console's usage, such as ITEM.
    ArgumentKind kind = ArgumentKind::entity;
    Range range = any_number;  // Of a number.
    bool is_optional = false;  // Only the last ones may be.
    bool takes_rest = false;   // On the console, this text is all the words that are left.
  };

  std::string name{};  // In lower case.
  std::vector<Parameter> parameters{};
  // `who` is on the ground and able to act. Each argument is of its kind and in its range, and each
  // entity exists, but it may be anyone's: check afresh that `who` may touch it. The error is shown
  // to the player, and nothing may have changed then.
  std::function<Result<RequestValue>(World&, EntityId who, std::span<const Argument>)> apply{};
  bool works_while_inert = false;  // Such as for the dead.
};

void add_verb(Setup& setup, Verb verb);
// A pack's verb may be named without its pack, if no other has that name.
Result<const Verb*> find_verb(const World& world, std::string_view name);

// Checks a request and applies it at once, as the tick does with those of clients.
Result<RequestValue> apply_request(World& world, EntityId who, const Request& request);

// The registry, before any feature that adds a verb.
void add_verbs(Setup& setup);
// The system that applies requests. Its place among the features fixes its place in the tick.
void add_requests(Setup& setup);

}  // namespace patina
