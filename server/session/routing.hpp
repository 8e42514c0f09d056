// How a server in a cluster learns whether a player is its own.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "common/tick.hpp"
#include "proto/wire/control.hpp"

namespace patina {

// A player whose hello was accepted, and who has no character in this session.
struct Applicant {
  std::string identity{};
  std::string name{};
  bool has_left = false;  // It had one, which has gone on a journey.
  Time waited{};
};

// Ask again in the next tick.
struct Undecided {};

struct Admitted {
  std::string name{};  // For a new character.
};

using Routing = std::variant<Undecided, Admitted, Farewell>;
using RouteFinder = std::function<Routing(const Applicant&)>;

}  // namespace patina
