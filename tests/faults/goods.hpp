// The part of the arena that is made and used up: stacks, gear, containers, loot and recipes, with
// a mod and an operator that deal in them.
#pragma once

#include <cstdint>
#include <string>

#include "common/random.hpp"
#include "server/sim/simulation.hpp"
#include "tests/faults/expected_totals.hpp"

namespace patina {

// To add to the pack's TOML, and to its main.lua. A cramped pack has smaller stacks, bags and
// limits of weight, and numbers the slots otherwise.
std::string goods_content(bool cramped);
std::string goods_script();

// The containers, the station and the NPCs.
void furnish(Simulation& simulation, Random& random);
// One of an operator's random commands. It notes what that has made or used.
void deal_in_goods(Simulation& simulation, Random& random, ExpectedTotals& totals);

}  // namespace patina
