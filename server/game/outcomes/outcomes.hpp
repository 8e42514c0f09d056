// The effects that content names in an `effects` table, such as `heal`. Features and mods add
// their own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/game/setup.hpp"

namespace patina {

// `source` is the item or object that has the effect. It may be gone.
using Outcome = std::function<void(World&, EntityId user, EntityId source)>;
using Outcomes = std::vector<Outcome>;

// `read` is given the effect's value. It may give an empty function, for no effect.
void declare_outcome(Setup& setup, std::string name, std::function<Outcome(const Reader&)> read);

// Fills `outcomes` once every effect is declared. An unknown one is left out with a warning.
void read_outcomes(Setup& setup, const Reader& table, Outcomes& outcomes);

void bring_about(World& world, const Outcomes& outcomes, EntityId user, EntityId source);

void add_outcomes(Setup& setup);

}  // namespace patina
