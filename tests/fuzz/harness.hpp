// What the targets share: a small world with one of everything, and ways to play in it.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "proto/storage/saved.hpp"
#include "tests/support/scenario.hpp"

namespace patina::fuzz {

// Throws with the error, unless there is none.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::logic_error(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// Nearly every run loads the packs, so these are on a `base` with only what the game requires.
ScenarioOptions bare();
// A room with things of every kind, whose types are the seeds of `content`.
ScenarioOptions kit();
// For a simulation of those packs alone. It also silences the log, as a Scenario does.
SimOptions sim_options(const ScenarioOptions& options);
// Null if the packs or the save are refused.
std::unique_ptr<Scenario> try_start(const ScenarioOptions& options);
// Of a new world that has not been saved before.
SavedWorld save_of(Simulation& simulation);

void require_clean_audit(const World& world);
// That a real client has had nothing from the server that it must refuse.
void require_no_protocol_error(const Actor& actor);
// Presses each button in turn, for a few ticks.
void fidget(Scenario& game, Actor& actor);

}  // namespace patina::fuzz
